"""The finale: who is champion, and that each honour's figure is what the sheets and statements say."""

import json
import re
from collections import Counter
from itertools import groupby

import pytest

from exports.chronicle.finale import MOST_DEATHS_TOLD, finale_picture
from keelbook import Campaign, render
from tests.support import do, found, man
from tools.generator import generate


def game(name, winner, loser, **more):
    return do("battle", name=name, warbands=[winner, loser], winner=[winner], **more)


@pytest.fixture
def club(campaign):
    campaign.apply(
        [
            found("Gulls", "french", man("Hale"), man("Pike", ability="dodger"), gold=500, date="2026-03-01"),
            found("Larks", "dutch", man("Joost"), man("Kees", ability="dodger"), gold=500, date="2026-03-01"),
        ]
    )
    return campaign


def champions(campaign, at=None):
    return [each.warband for each in campaign.finale(at).champions]


def honours(campaign, at=None):
    return {
        each.feat: (each.figure, [holder.officer or holder.warband for holder in each.holders])
        for each in campaign.finale(at).honours
    }


def test_nobody_is_champion_or_honoured_before_a_game_has_ended(club):
    club.record(do("battle", name="Reef", warbands=["Gulls", "Larks"], open=True))
    assert (champions(club), honours(club), club.finale().unfinished) == ([], {}, ("Reef",))
    assert "There is no champion yet." in render(club.finale(), "md")


def test_equals_are_joint_champions_and_the_retired_are_none(club):
    drawn = club.record(do("battle", name="Reef", warbands=["Gulls", "Larks"], draw=True)).entry
    club.apply([game("Bay", "Gulls", "Larks"), do("retire", warband="Gulls")])
    assert (champions(club, drawn), champions(club)) == (["Gulls", "Larks"], ["Larks"])
    assert "Joint champions after 1 battle: **Gulls, Larks**" in render(club.finale(drawn), "md")
    club.record(do("retire", warband="Larks"))
    assert champions(club) == []


def test_the_table_shows_the_tie_break_that_decides(club):
    club.record(do("battle", name="Reef", warbands=["Gulls", "Larks"], draw=True))
    club.record(do("luck", warband="Larks", gain=1, reason="omen"))
    assert "| 1 | Larks | 0–1–0 | 4 |\n| 2 | Gulls | 0–1–0 | 3 |" in render(club.finale(), "md")


@pytest.fixture
def season(club):
    club.apply(
        [
            do("ship", warband="Larks", name="Swift", model="sloop", price=10, guns=2),
            game("Reef", "Gulls", "Larks", out=["Kees"], date="2026-03-06"),
            do("injury", officer="Kees", dice={"injury": 1, "dodger": 6}),
            do("prize", warband="Gulls", from_="Larks"),
            do("loot", warband="Gulls", gold=40),
            do("loot", warband="Larks", gold=30),
            do("xp", officer="Pike", gain=2),
            game("Bay", "Gulls", "Larks", benched=["Hale"], date="2026-03-20"),
            do("capture", officer="Kees", captor="Gulls"),
            do("hang", officer="Kees", dice={"dodger": 5}),
            do("loot", warband="Larks", gold=10),
        ]
    )
    return club


def test_each_honour_has_its_figure_and_equals_share_it(season):
    assert honours(season) == {
        "wins-in-a-row": (2, ["Gulls"]),
        "loot": (30 + 10, ["Gulls", "Larks"]),
        "captives": (1, ["Gulls"]),
        "prizes": (1, ["Gulls"]),
        "xp": (2, ["Pike"]),
        "battles": (2, ["Pike", "Joost", "Kees"]),
        "escapes": (2, ["Kees"]),
    }


def test_a_late_defeat_breaks_a_run_until_it_is_undone(season):
    before = honours(season)
    season.record(game("Cove", "Larks", "Gulls", date="2026-03-13"))
    assert ("wins-in-a-row" in honours(season), honours(season)["battles"][0]) == (False, 3)
    season.record(do("undo"))
    assert honours(season) == before


def test_a_death_that_is_corrected_away_leaves_the_roll(season):
    season.record(game("Cove", "Larks", "Gulls", out=["Hale"]))
    fatal = season.record(do("injury", officer="Hale", dice={"injury": 1})).entry
    assert [(each.name, each.battle) for each in season.finale().dead] == [("Hale", "Cove")]
    unhurt = do("injury", officer="Hale", dice={"injury": 6}, outcome="recovered")
    season.record(do("correct", entry=fatal, reason="misread", with_=[unhurt]))
    assert season.finale().dead == ()


def test_a_game_typed_in_two_copies_counts_once(season, tmp_path):
    season.copy_to(tmp_path / "other.keelbook")
    evening = [game("Cove", "Gulls", "Larks", date="2026-03-27"), do("loot", warband="Gulls", gold=7)]
    season.apply(evening)
    with Campaign(tmp_path / "other.keelbook") as other:
        other.apply([*evening, do("xp", officer="Joost", gain=5)])
    season.merge(tmp_path / "other.keelbook")
    given = honours(season)
    assert [given[feat] for feat in ("wins-in-a-row", "loot", "xp")] == [
        (3, ["Gulls"]),
        (47, ["Gulls"]),
        (5, ["Joost"]),
    ]


def test_what_was_brought_from_the_last_season_wins_nothing(season, tmp_path):
    season.record(do("capture", officer="Joost", captor="Gulls"))
    with Campaign(season.next_season(tmp_path / "next.keelbook").path) as new:
        assert (new.sheet("Gulls").prisoners[0].name, honours(new)) == ("Joost", {})


def the_most(counts):
    most = max(counts.values(), default=0)
    return (most, {who for who, count in counts.items() if count == most}) if most > 0 else None


@pytest.mark.parametrize("seed", range(4))
def test_a_generated_season_agrees_with_its_sheets_and_statements(campaign, seed):
    script = generate(400, warbands=3 + seed, seed=seed)
    campaign.apply(script)
    finale, sheets = campaign.finale(), list(map(campaign.sheet, campaign.warbands()))
    given = {h.feat: (h.figure, {(it.warband, it.officer) for it in h.holders}) for h in finale.honours}
    loot, runs, xp = Counter(), Counter(), Counter()
    ended = [each for each in campaign.overview().battles if each.ended]
    for sheet in sheets:
        name = sheet.warband
        loot[name, None] = sum(
            each.change for each in campaign.why(name, "gold").lines if each.reason == "loot"
        )
        won = (name in each.winners for each in ended if sheet.id in each.side_ids)
        runs[name, None] = max(
            (n for wins, run in groupby(won) if wins and (n := len(list(run))) > 1), default=0
        )
        with campaign._connection.history() as history:
            for officer in history.now().roster(sheet.id):
                xp[name, officer.name] = sum(gain for _stamp, gain in officer.awards)
    assert [given.get(feat) for feat in ("loot", "wins-in-a-row", "xp")] == list(
        map(the_most, (loot, runs, xp))
    )
    dead = [
        (sheet.warband, each.name) for sheet in sheets for each in sheet.officers if each.status == "dead"
    ]
    assert sorted((each.warband, each.name) for each in finale.dead) == sorted(dead)
    assert (finale.battles, champions(campaign)[0]) == (len(ended), campaign.standings()[0].warband)


@pytest.mark.parametrize("form", ["text", "md", "html", "json"])
def test_peoples_text_stays_text(season, form):
    season.record(do("player", warband="Gulls", name="<b>*Ann*"))
    shown = render(season.finale(), form)
    assert {"html": "&lt;b&gt;*Ann*", "md": r"\<b\>\*Ann\*"}.get(form, "<b>*Ann*") in shown
    if form == "json":
        assert json.loads(shown)["honours"][0] == {
            "feat": "wins-in-a-row",
            "figure": 2,
            "holders": [{"warband": "Gulls", "officer": None}],
        }


def test_the_picture_is_as_wide_as_a_phone(season):
    picture = render(season.finale(), "png")
    assert (picture[1:4], int.from_bytes(picture[16:20])) == (b"PNG", 1080)


def test_a_picture_names_many_dead_by_warband(club):
    names = [f"Hand {n}" for n in range(MOST_DEATHS_TOLD + 1)]
    club.apply([found("Terns", "english", man("Rook"), *map(man, names), gold=5000)])
    club.apply(
        [
            game("Reef", "Gulls", "Terns", out=names),
            *(do("injury", officer=n, dice={"injury": 1}) for n in names),
        ]
    )
    assert finale_picture(club.finale()).blocks[-1].lines == [f"Terns: {', '.join(names)}."]


def test_a_penalty_that_costs_the_title_is_shown(season):
    season.record(do("remember", figures={"points.win": 1}))
    season.record(do("points", warband="Gulls", change=-2.5, reason="loaded dice"))
    assert champions(season) == ["Larks"]
    assert re.search(r"Penalties and awards: Gulls \(.2(½|.5)\)", render(season.finale(), "md"))
