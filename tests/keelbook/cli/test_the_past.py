"""A terminal asks before the past is changed. Without one, the message names the flag."""

import itertools
import json
import re
import shutil
from pathlib import Path

import pytest

from keelbook import Campaign
from tests.commands.past.test_late_entries import FOUNDING, REEF, TURN
from tests.commands.scenes import fight, injury
from tests.keelbook.running import complaint, printed, run
from tests.support import do, fault, officer

TESTS = Path(__file__).parents[2]
COVE = "battle --name Cove --warbands Us,Them --date 2026-03-13"
LESS = 'correct --entry 3 --with "do=loot, warband=Larks, gold=20" --reason misread'
ONLY_XP = 'correct --entry 3 --with "do=xp, officer=Marsh, gain=1" --reason misread'


@pytest.fixture
def club(campaign):
    campaign.apply([*FOUNDING, TURN, *REEF])
    return campaign


@pytest.mark.parametrize(
    ("language", "typed", "status"), [("en", ["", "7", "1"], "wounded"), ("ru", ["2", "да"], "fit")]
)
def test_an_early_date_asks_where_the_entry_goes(club, language, typed, status):
    printed(f"--lang {language} {COVE}", club.path, typed=typed)
    assert (officer(club, "Mate").status, len(club.log())) == (status, 6)


def test_without_a_terminal_a_game_goes_where_it_was_played_and_loot_gets_a_warning(club):
    assert "a game of turn 1" in printed(COVE, club.path)
    loot = printed("loot --warband Us --gold 5 --date 2026-03-14", club.path)
    assert '--as-of "2026-03-14"' in " ".join(loot.split())
    assert [entry.late for entry in club.log()[-2:]] == [True, False]


@pytest.mark.parametrize(("answer", "entries"), [("y", 6), ("n", 5)])
def test_a_day_that_has_not_come_is_asked_about(club, answer, entries):
    result = run("loot --warband Us --gold 5 --date 2999-01-01", club.path, typed=[answer])
    assert ("has not come yet" in result.output, len(club.log())) == (True, entries)


def test_leaving_at_the_question_stores_nothing(club):
    assert (run(COVE, club.path, typed=[]).exit_code, len(club.log())) == (1, 5)


def test_what_is_refused_today_is_offered_its_place(club):
    club.apply([fight("Cap", name="Bay"), injury("Cap", 1)])
    printed("xp --officer Cap --gain 1 --date 2026-03-13", club.path, typed=["1"])
    assert (officer(club, "Cap").xp - officer(club, "Cap", 2).xp, club.log()[-1].late) == (1, True)


def test_no_die_is_rolled_twice_for_the_questions(club, monkeypatch):
    club.record(do("adjust", warband="Us", gold=-club.sheet("Us").gold, reason="all of it"))
    faces = itertools.count(2)
    monkeypatch.setattr("keelbook.writing.roll_die", lambda sides: next(faces))
    line = "hire --warband Us --name Finn --rank novice --primary melee --secondary speed --roll"
    printed(f"{line} --date 2026-03-13", club.path, typed=["1", "yes", "", "", ""])
    stored = [die.face for die in club.log()[6].dice]
    assert stored == list(range(2, next(faces))) != []
    assert club.sheet("Us").gold < 0


def test_causes_stand_apart_and_keeping_all_is_one_flag(campaign):
    campaign.apply(fault("knock-on")[:-1])
    told = run(LESS, campaign.path).stderr
    assert "Blocked only because of that: #6, #7." in told
    assert "add: --keep-all" in told
    printed(f"{LESS} --keep-all", campaign.path)
    assert [entry.entry for entry in campaign.log() if entry.irregular] == [5]


@pytest.mark.parametrize(("answer", "entries"), [("да", 8), ("", 7)])
def test_a_terminal_offers_to_keep_all(campaign, answer, entries):
    campaign.apply(fault("knock-on")[:-1])
    run(f"--lang ru {LESS}", campaign.path, typed=[answer])
    assert len(campaign.log()) == entries


@pytest.mark.parametrize("asked", [True, False])
def test_who_is_who_is_asked_or_its_flag_is_named(campaign, asked):
    *played, correction = fault("found-respell")
    campaign.apply(played)
    correction["with"][0]["officers"][2]["name"] = "Oakes"
    line = f"correct --entry 1 --reason names --with '{json.dumps(correction['with'])}'"
    if asked:
        printed(line, campaign.path, typed=["2", "yes"])
    else:
        flag = re.search('Oakes: (--who ".*")', run(line, campaign.path).stderr)[1]
        printed(f"{line} {flag}", campaign.path)
    assert [officer(campaign, name).status for name in ("Finn", "Oakes")] == ["fit", "dead"]


def test_a_table_helper_without_a_battle_refuses_a_place(club):
    assert "Without a battle" in complaint("wind --as-of 2", club.path)


@pytest.fixture
def fused(tmp_path):
    """Made by the first release: entry 3 holds XP and loot, and entry 5 a turn's end, a battle and loot."""
    with Campaign(shutil.copy(TESTS / "frozen" / "fused-entries.keelbook", tmp_path)) as campaign:
        yield campaign


def state(campaign):
    sheets, season = map(campaign.sheet, campaign.warbands()), campaign.chronicle()
    return (
        [(each.gold, each.officers[0].xp) for each in sheets],
        season.turn,
        [b.name for b in season.battles],
    )


XP, LOOT = do("xp", officer="Marsh", gain=1), do("loot", warband="Larks", gold=35)


@pytest.mark.parametrize(
    ("commands", "as_the_first_release_had_it"),
    [
        ([], ([(265, 21), (270, 19)], 2, ["Key"])),
        ([do("correct", entry=3, reason="r", **{"with": [XP, LOOT]})], ([(265, 20), (275, 19)], 2, ["Key"])),
        ([do("correct", entry=3, reason="r", **{"with": [XP]})], ([(265, 20), (240, 19)], 2, ["Key"])),
        ([do("undo")] * 2, ([(220, 21), (270, 19)], 2, [])),
        ([do("undo")] * 4, ([(220, 21), (240, 19)], 1, [])),
    ],
)
def test_fused_entries_open_and_are_corrected_and_undone(fused, commands, as_the_first_release_had_it):
    fused.apply(commands)
    assert state(fused) == as_the_first_release_had_it
    assert fused.verify("kb1-74915675-7-89a4642bca18781c894e05f8436e17cc").ok


def test_dropping_part_of_a_fused_entry_is_said_first(fused):
    assert "drops one of them" in " ".join(printed(f"{ONLY_XP} --dry-run", fused.path).split())
    declined = run(ONLY_XP, fused.path, typed=[""])
    assert (declined.exit_code, len(fused.log())) == (1, 7)
    assert "drops one of them" in " ".join(declined.stderr.split())
    printed(ONLY_XP, fused.path, typed=["yes"])
    assert len(fused.log()) == 8


def test_a_terminal_tells_what_else_would_be_kept(campaign):
    rum = {"do": "adjust", "warband": "Larks", "gold": -1, "reason": "rum"}
    campaign.apply([*fault("knock-on")[:-1], rum | {"gold": 1}, rum])
    asked = run(LESS, campaign.path, typed=[""])
    assert re.search(r"#9 +kept although: Larks has -", asked.stdout + asked.stderr)
    assert re.search(r"#9 +kept although: Larks has -", printed(f"{LESS} --keep-all", campaign.path))
