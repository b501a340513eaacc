"""Two copies become one campaign: the one that typing everything in the order played would have given."""

import pytest

from keelbook import Campaign, Refused
from tests.commands.merging.conftest import FOUNDING
from tests.commands.merging.support import asked, correct, game, gold, merge_both_ways, sheets
from tests.commands.scenes import answer, hire, injury
from tests.support import do, found, man, officer, refusal

COVE = [
    game("Cove", 13, "Us", "Them", out=["Thug"], by="Olga", key="cove"),
    injury("Thug", 6, outcome="recovered"),
    do("loot", warband="Us", gold=30),
]
REEF = [game("Reef", 20, "Us", "Dutch", out=["Mate"]), injury("Mate", 3, outcome="wounded", misses=1)]
TURN = do("turn", date="2026-03-22")


def standing(campaign):
    return [entry for entry in campaign.log() if not entry.void]


@pytest.mark.parametrize("ours, theirs", [(REEF, COVE), (COVE, REEF)])
def test_games_take_their_places_by_the_day_played(club, home, tmp_path, ours, theirs):
    club.apply([*ours, TURN])
    home.apply([*theirs, TURN])
    merge_both_ways(club, home)
    with Campaign.create(tmp_path / "typed.keelbook", [*FOUNDING, *COVE, *REEF, TURN]) as typed:
        for point in (None, "turn:1", "battle:Cove", "before:Reef", "2026-03-14"):
            assert sheets(club, point) == sheets(home, point) == sheets(typed, point)
    assert officer(club, "Mate").status == "wounded"


def test_an_entry_keeps_its_author_day_key_and_dice_and_tells_where_it_came_from(club, home):
    club.apply(REEF)
    home.apply([COVE[0], do("injury", officer="Thug", roll=True)])
    untouched, typed = home.path.read_bytes(), home.log()[3:]
    assert club.merge(home.path, by="Ref").entry == 8
    for was, now in zip(typed, club.log()[5:7], strict=True):
        assert (now.by, now.day, now.recorded, now.dice) == (was.by, was.day, was.recorded, was.dice)
        assert f"From home.keelbook, where it is #{was.entry}; merged in #8." in now.lines
    assert club.log()[-1].by == "Ref"
    assert club.record(COVE[0]).repeated
    assert home.path.read_bytes() == untouched


def test_a_dry_run_shows_what_would_change_and_stores_nothing(club, home):
    home.apply(COVE)
    before = club.checkpoint()
    seen = club.merge(home.path, dry_run=True)
    assert [entry.do for entry in seen.entries] == ["battle", "injury", "loot"]
    assert seen.preview.changes and seen.entry is None and club.checkpoint() == before


def test_officers_who_got_the_same_id_in_the_two_copies_stay_two_men(club, home):
    for copy, name, xp in (club, "Finn", 1), (home, "Sean", 2):
        copy.apply([hire(name, dice={"joining": 1}), do("xp", officer=name, gain=xp)])
    merge_both_ways(club, home)
    assert officer(club, "Sean").xp - officer(club, "Finn").xp == 1


def test_answers_disputes_and_compensations_follow_their_entries_to_new_numbers(club, home):
    club.apply([gold(1), gold(2)])
    home.apply([COVE[0], injury("Thug", 6)])
    home.record(answer(home, outcome="recovered"))
    home.apply(
        [do("dispute", entry=5, claim="a 4"), do("settle", dispute=7, verdict="no"), gold(5, makes_up_for=5)]
    )
    merge_both_ways(club, home)
    dispute, settle, making_up = (entry.commands[0] for entry in club.log()[8:11])
    assert (dispute["entry"], settle["dispute"], making_up["makes_up_for"]) == (7, 9, 7)
    assert not club.owed()


def test_each_copy_hires_the_candidate_whom_it_rolled_up(club, home):
    for copy, name, primary in (club, "Finn", "melee"), (home, "Sean", "pistols"):
        lists = {"primary": primary, "secondary": "gunner"}
        copy.record(
            do("candidate", warband="Us", rank="novice", dice={"pattern": 3}, date="2026-03-05", **lists)
        )
        copy.record(do("recruit", warband="Us", candidate=1, name=name, date="2026-03-06"))
    merge_both_ways(club, home)
    assert [officer(club, name).primary for name in ("Finn", "Sean")] == [("melee",), ("pistols",)]


def test_a_game_of_a_turn_stays_before_its_one_end_and_no_recruiters_die_is_lost(campaign, copy_of):
    campaign.apply([found("Us", "french", man("Cap", ability="recruiter"), date="2026-03-01"), FOUNDING[1]])
    home = copy_of(campaign, "home")
    campaign.record(do("turn", date="2026-03-10", dice={"recruiter": [4]}))
    home.apply([game("Cove", 13, "Us", "Them"), do("turn", date="2026-03-14")])
    assert "ends once" in merge_both_ways(campaign, home).notes[0]
    for copy in campaign, home:
        (end,) = [entry for entry in standing(copy) if entry.do == "turn"]
        assert [(die.subject, die.face, die.unused) for die in end.dice] == [("Us", 4, None)]
        assert copy.sheet("Us").turn == 2 and copy.sheet("Us", "battle:Cove").turn == 1


def test_their_corrections_undos_moves_and_late_entries_come_along(club, copy_of):
    club.apply([gold(10), gold(20), TURN, gold(40)])
    home = copy_of(club, "home")
    club.record(gold(100))
    home.apply([correct(4, gold(11), by="Olga"), do("undo", entry=5), gold(3, as_of="turn:1")])
    home.apply([do("move", entry=7, as_of="turn:1", reason="earlier"), correct(10, gold(4))])
    home.record(correct(4, gold(1000), insert="after"))
    start = club.sheet("Us", 3).gold
    merge_both_ways(club, home)
    assert (club.sheet("Us", "turn:1").gold - start, club.sheet("Us").gold - start) == (1055, 1155)
    assert club.log()[3].versions[-1].by == "Olga"
    club.record(do("undo", entry=9))
    assert club.sheet("Us").gold - start == 1154


def test_merged_entries_are_undone_one_by_one_and_the_merge_is_not_corrected(club, home):
    club.apply(REEF)
    home.apply(COVE)
    closing = club.merge(home.path).entry
    assert isinstance(error := refusal(club, correct(closing)), Refused) and "by its number" in error.message
    before = club.sheet("Us").gold
    club.record(do("undo", entry=8))
    assert club.sheet("Us").gold == before - 30
    merge_both_ways(home, club)
    assert home.sheet("Us").gold == before - 30


def test_a_third_copy_gets_each_entry_once_by_whichever_way(club, home, copy_of):
    shed, start = copy_of(club, "shed"), club.sheet("Us").gold
    for copy, change in (club, 1), (home, 10), (shed, 100):
        copy.record(gold(change))
    of_shed = shed.checkpoint()
    home.merge(shed.path)
    club.merge(home.path)
    assert club.verify(of_shed).relation == "merged"
    assert not club.merge(shed.path).entries
    merge_both_ways(shed, club)
    assert shed.sheet("Us").gold == start + 111
    assert any("From shed.keelbook" in line for entry in club.log() for line in entry.lines)


def test_copies_that_merge_each_other_at_once_agree(club, home, copy_of):
    club.apply([*REEF, TURN, gold(1)])
    home.apply([*COVE, TURN, gold(2)])
    sent = copy_of(club, "sent")
    club.merge(home.path)
    home.merge(sent.path)
    assert sheets(club) == sheets(home)
    assert not asked(club, home)
    merge_both_ways(club, home)
    assert club.sheet("Us").turn == 2


def test_merging_to_and_fro_every_week_grows_the_file_evenly(club, home):
    sizes, given_out = [], []
    for week in range(8):
        club.record(gold(week + 1))
        home.record(gold(week + 1, "Them"))
        given_out.append(home.checkpoint())
        club.merge(home.path)
        home.merge(club.path)
        club.export(archive := club.path.with_name(f"{week}.jsonl"))
        sizes.append(len(archive.read_bytes()))
    assert sizes[-1] - sizes[-2] < 1.2 * (sizes[3] - sizes[2])
    assert {club.verify(each).relation for each in given_out} == {"merged"}


@pytest.mark.parametrize("looked_up_here", [True, False])
def test_figures_that_the_other_copy_looked_up_reach_the_book(club, home, looked_up_here):
    wound = {"outcome": "wounded", "misses": 1, "remember": True}
    club.apply([COVE[0], injury("Thug", 3, **wound)] if looked_up_here else [gold(1)])
    home.apply([REEF[0], injury("Mate", 3, **wound), do("remember", figures=["founding.gold=300"])])
    typed = home.book()
    merge_both_ways(club, home)
    assert club.book() == typed
