"""What can still be done in the next season, and what is said of the rest."""

from pathlib import Path
from shutil import copy

import pytest

from keelbook import Campaign, InvalidInput, Refused, Stale, StorageError, render
from tests.support import do, found, man, officer, refusal

GULLS, LARKS = {"warband": "Gulls"}, {"warband": "Larks"}
FROZEN = sorted((Path(__file__).parents[2] / "frozen").glob("*.keelbook"))
EITHER_ORDER = pytest.mark.parametrize("club", [1, -1], ids=["captor first", "captor last"], indirect=True)


@pytest.fixture
def club(campaign, request):
    """The Gulls hold Kees of the Larks, his pistol and their ship. He still has his cutlass."""
    founding = [
        found("Gulls", "french", man("Hale", ability="aristocrat"), man("Pike", "novice")),
        found("Larks", "dutch", man("Joost"), man("Kees", "novice")),
    ]
    campaign.apply(
        [
            *founding[:: getattr(request, "param", 1)],
            do("ship", **LARKS, name="Swift", model="sloop", price=10, guns=2),
            do("find", **LARKS, item="Pistol", officer="Kees"),
            do("find", **LARKS, item="Cutlass", officer="Kees"),
            do("battle", name="Nassau", warbands=["Gulls", "Larks"], winner=["Gulls"]),
            do("capture", officer="Kees", captor="Gulls"),
            do("take", officer="Kees", item="Pistol"),
            do("give", **GULLS, item="Pistol", to="Pike"),
            do("prize", **GULLS, from_="Larks"),
        ]
    )
    return campaign


@pytest.fixture
def begin(tmp_path):
    opened = []

    def next_season(old, **more):
        made = old.next_season(tmp_path / f"season-{len(opened)}.keelbook", **more)
        opened.append(Campaign(made.path))
        return opened[-1], "\n".join(made.loose_ends)

    yield next_season
    for each in opened:
        each.close()


def gear(campaign, name):
    return sorted(map(str, officer(campaign, name).gear))


@EITHER_ORDER
def test_a_freed_prisoner_gets_back_what_was_taken_last_season(club, begin):
    new, said = begin(club)
    new.record(do("release", officer="Kees", gear="returned", luck=0))
    assert (said, gear(new, "Kees"), gear(new, "Pike")) == ("", ["Cutlass", "Pistol"], [])
    assert new.sheet("Gulls").luck > club.sheet("Gulls").luck


@EITHER_ORDER
def test_gear_that_was_sold_last_season_still_costs_the_aristocrat_his_bonus(club, begin):
    club.record(do("sell", **GULLS, item="Pistol", price=1))
    new, _said = begin(club)
    new.record(do("release", officer="Kees", gear="returned", luck=0))
    assert (gear(new, "Kees"), new.sheet("Gulls").luck) == (["Cutlass"], club.sheet("Gulls").luck)


@EITHER_ORDER
def test_a_prisoner_is_ransomed_and_a_prize_returned_two_seasons_on(club, begin):
    new, _said = begin(begin(club)[0])
    new.record(
        do("deal", **GULLS, other="Larks", free=["Kees"], ships=["Swift"], ransom=9, luck=0, ship_luck=0)
    )
    assert [(ship.name, ship.taken_from) for ship in new.sheet("Larks").ships] == [("Swift", None)]
    assert (new.sheet("Gulls").gold - club.sheet("Gulls").gold, gear(new, "Kees")) == (
        9,
        ["Cutlass", "Pistol"],
    )


def test_a_hanged_prisoner_leaves_his_gear_to_the_captor(club, begin):
    new, _said = begin(club)
    new.record(do("hang", officer="Kees"))
    assert list(map(str, new.sheet("Gulls").hold)) == ["Cutlass"]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_prize_can_be_returned_after_sheet_and_import(club, tmp_path, form):
    with Campaign.create(tmp_path / "other.keelbook") as other:
        for name in ("Gulls", "Larks"):
            other.import_roster(render(club.sheet(name), form), form)
        other.record(do("deal", **GULLS, other="Larks", ships=["Swift"], ship_luck=0))
        assert [ship.name for ship in other.sheet("Larks").ships] == ["Swift"]


def test_a_prisoner_and_a_prize_whose_warband_stays_behind_are_named(club, begin):
    new, said = begin(club, warbands=["gulls"])
    assert (new.warbands(), new.sheet("Gulls").prisoners) == (["Gulls"], ())
    assert "Larks stays behind" in said
    assert "The prisoner Kees is not carried" in said
    assert "The prize Swift can be returned only if Larks joins" in said


def test_a_captive_whose_captor_stays_behind_can_be_freed(club, begin):
    new, said = begin(club, warbands=["Larks"])
    assert "Kees remains a captive of Gulls" in said
    new.record(do("release", officer="Kees"))
    assert (officer(new, "Kees").status, gear(new, "Kees")) == ("fit", ["Cutlass"])


def test_a_retired_warband_stays_behind_and_its_namesake_does_not_get_its_prize(club, begin):
    club.apply([do("release", officer="Kees", gear="kept", luck=0), do("retire", **LARKS)])
    club.record(found("Larks", "french", man("Luc")))
    new, _said = begin(club)
    assert (new.warbands(), new.sheet("Larks").nation) == (["Gulls", "Larks"], "french")
    assert "not a prize" in str(refusal(new, do("deal", **GULLS, other="Larks", ships=["Swift"])))


def test_advances_go_on_from_where_they_were(club, begin):
    club.apply(
        [
            do("remember", figures={"xp.thresholds": [6, 9, 12]}),
            do("xp", officer="Pike", gain=6),
            do("advance", officer="Pike", dice={"advance": 4}, skill="Fencer"),
        ]
    )
    new, said = begin(club)
    assert (said, [each.need for each in new.owed()]) == ("", ["advance"])
    new.record(do("advance", officer="Pike", dice={"advance": 4}, skill="Brawler"))
    assert "no advance due" in str(refusal(new, do("advance", officer="Pike")))
    new.record(do("xp", officer="Pike", gain=2))
    assert [each.need for each in new.owed()] == ["advance"]


def test_a_wound_and_an_absence_are_counted_apart(club, begin):
    club.apply(
        [
            do("battle", name="Havana", warbands=["Gulls", "Larks"], out=["Pike"]),
            do("injury", officer="Pike", dice={"injury": 3}, outcome="wounded", misses=1),
            do("absent", officer="Pike", games=3, reason="ashore"),
        ]
    )
    new, _said = begin(club)
    assert (officer(new, "Pike").status, officer(new, "Pike").misses) == ("wounded", 3)
    new.record(do("battle", name="Havana", warbands=["Gulls", "Larks"]))
    assert (officer(new, "Pike").status, officer(new, "Pike").away_for) == ("absent", "ashore")


def test_a_tie_for_the_captaincy_stays_between_the_same_men(campaign, begin):
    crew = man("Hale"), man("Reed"), man("Pike"), man("Noll", "novice")
    campaign.apply([found("Gulls", "english", *crew), do("dismiss", officer="Hale")])
    assert [each.options for each in begin(campaign)[0].owed()] == [("Reed", "Pike")]


def test_a_warband_with_nobody_left_keeps_its_purse(campaign, begin):
    campaign.apply([found("Gulls", "english", man("Hale")), do("dismiss", officer="Hale")])
    new, _said = begin(campaign)
    assert (new.sheet("Gulls").officers, new.sheet("Gulls").gold) == ((), campaign.sheet("Gulls").gold)
    new.record(do("hire", **GULLS, **man("Noll", "novice")))
    assert new.sheet("Gulls").captain == "Noll"


def test_what_an_override_allowed_is_carried_and_said(campaign, begin):
    campaign.record(
        found("Gulls", "english", man("Hale"), man("Reed", ability="aristocrat"), override="agreed")
    )
    new, said = begin(campaign)
    assert (officer(new, "Reed").ability, "marked irregular" in said) == ("aristocrat", True)


def test_tallies_restart_unless_they_are_kept_and_the_players_name_goes_on(club, begin):
    club.apply(
        [
            do("remember", figures={"tallies.kills.of": "officer", "tallies.ports.of": "warband"}),
            do("player", **GULLS, name="Anna"),
            do("tally", name="ports", **GULLS, change=2),
            do("tally", name="kills", officer="Hale", change=3),
            do("tally", name="kills", officer="Pike", change=4),
            do("dismiss", officer="Pike"),
        ]
    )
    new, said = begin(club, keep_tallies=["Kills"])
    assert [(each.name, each.total) for each in new.tallies("Gulls")] == [("kills", 3), ("ports", 0)]
    assert "“Ports” starts again at 0" in said
    assert "dead and dismissed: 4" in said
    assert new.sheet("Gulls").player == "Anna"
    with pytest.raises(InvalidInput, match="no tally"):
        begin(club, keep_tallies=["kils"])


def test_house_rules_go_on_and_so_do_the_holders_of_a_banned_or_struck_ability(club, begin):
    house = {"nations.Pirates.text": "No flag", "abilities.Lookout.text": "Sees far", "hire.price.novice": 7}
    club.apply(
        [
            do("remember", figures=house),
            found("Terns", "Pirates", man("Luc", ability="Lookout")),
            do("remember", figures={"abilities.aristocrat.banned": True}, forget=["abilities.Lookout.text"]),
        ]
    )
    new, said = begin(club)
    assert new.book() == club.book()
    assert (new.sheet("Terns").nation, officer(new, "Luc").ability) == ("Pirates", "Lookout")
    assert (officer(new, "Hale").ability, "bans Aristocrat" in said) == ("aristocrat", True)


def test_whatever_is_still_open_is_listed(club):
    club.apply(
        [
            do("dispute", entry=6, claim="It was a draw"),
            do(
                "candidate", **GULLS, rank="novice", primary="melee", secondary="pistols", dice={"pattern": 1}
            ),
            do("advance", officer="Hale", dice={"advance": 4}),
            do("escape", officer="Kees"),
            do("battle", name="Havana", warbands=["Gulls", "Larks"], open=True, override="played on"),
        ]
    )
    said = "\n".join(club.next_season(dry_run=True).loose_ends)
    for part in (
        "It was a draw",
        "not hired lapse: 1",
        "Havana has not ended",
    ):
        assert part in said


def test_rulings_keep_their_reasons_and_the_name_counts_on(club, begin):
    ruling = do("ruling", id="luck-floor", reading="debt", reason="voted in May")
    club.apply([ruling, do("title", name="Tortuga")])
    third, _said = begin(begin(club)[0])
    assert (third.name(), "voted in May" in third.chronicle().rulings[0].text) == ("Tortuga 3", True)
    assert [each.name for each in third.earlier_seasons()] == ["Tortuga 2", "Tortuga"]


def test_the_checkpoint_that_it_came_from_is_kept_and_told(club, begin, tmp_path):
    early = club.checkpoint()
    club.record(do("turn"))
    new, _said = begin(club)
    last = club.checkpoint()
    club.record(do("turn"))
    new.export(tmp_path / "all.jsonl")
    with Campaign.restore(tmp_path / "all.jsonl", tmp_path / "restored.keelbook") as restored:
        assert last in render(restored.chronicle(), "md")
    assert "exactly that checkpoint" in new.verify(last).message
    assert "that season's file" in new.verify(early).message
    assert "was begun without" in new.verify(club.checkpoint()).message
    assert not new.verify(early).ok


@EITHER_ORDER
def test_an_opening_of_the_new_season_can_be_corrected(club, begin):
    new, _said = begin(club)
    new.record(do("release", officer="Kees", gear="returned", luck=0))
    for entry in new.log()[:2]:
        new.record(do("correct", entry=entry.entry, with_=[entry.commands[0] | {"gold": 7}], reason="agreed"))
    assert (new.sheet("Gulls").gold, new.sheet("Larks").gold, gear(new, "Pike")) == (7, 7, [])


def test_a_refusal_or_a_dry_run_leaves_the_folder_as_it_was(club, tmp_path, monkeypatch):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    def full_disk(*_arguments):
        raise StorageError("The disk is full.")

    stale = club.checkpoint()
    club.record(do("turn"))
    before, new = files(), tmp_path / "new.keelbook"
    assert club.next_season(new, dry_run=True).path is None
    for error, path, more in [
        (StorageError, club.path, {}),
        (StorageError, tmp_path / "nowhere" / "new.keelbook", {}),
        (InvalidInput, new, {"warbands": ["Gulls", "Terns"]}),
        (InvalidInput, new, {"name": " "}),
        (InvalidInput, new, {"by": "x" * 999}),
        (InvalidInput, None, {}),
        (Stale, new, {"expect": stale}),
    ]:
        with pytest.raises(error):
            club.next_season(path, **more)
    with monkeypatch.context() as patched, pytest.raises(StorageError):
        patched.setattr("keelbook.writing.store_draft", full_disk)
        club.next_season(new)
    assert files() == before
    club.next_season(new)
    assert files().items() > before.items()


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_campaign_of_an_earlier_release_goes_on(path, tmp_path, begin):
    with Campaign(copy(path, tmp_path)) as old:
        new, _said = begin(old)
        assert new.warbands()
        for sheet in map(new.sheet, new.warbands()):
            was = old.sheet(sheet.warband)
            assert (sheet.gold, sheet.luck, sheet.hold) == (was.gold, was.luck, was.hold)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"officers": [man("Luc", xp=3, earned_xp=4)]}, "more XP than he has"),
        ({"officers": [man("Luc", skills_by_advance=1)]}, "more skills from advances"),
        ({"officers": [man("Luc", captain=True)], "heirs": []}, "has no heirs"),
        ({"heirs": ["Marc"]}, "not among the officers"),
        ({"ships": [{"name": "Tern", "model": "sloop", "taken_from": "terns"}]}, "from its own warband"),
        ({"plunder": [{"prisoner": "Kees", **LARKS, "item": "Pistol"}]}, "not a captive"),
        (
            {
                "officers": [man("Luc", captor="Gulls")],
                "plunder": [{"prisoner": "Luc", "warband": "Terns", "item": "Pistol", "holder": "Pike"}],
            },
            "could have been taken from Luc",
        ),
    ],
)
def test_an_opening_that_contradicts_itself_is_refused(club, more, said):
    opening = do("opening", warband="Terns", nation="french", gold=0, luck=0, officers=[man("Luc")])
    error = refusal(club, opening | more)
    assert isinstance(error, InvalidInput | Refused)
    assert said in str(error)
