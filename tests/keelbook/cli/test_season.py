"""season."""

import pytest

from keelbook import Campaign
from tests.keelbook.running import complaint, document, printed, run
from tests.support import do


@pytest.fixture
def new(tortuga, monkeypatch):
    monkeypatch.chdir(tortuga.path.parent)
    tortuga.record(do("dispute", entry=5, claim="A cocked die"))
    return tortuga.path.with_name("new.keelbook")


def test_it_says_what_is_not_carried_and_makes_the_file(tortuga, new):
    assert "A cocked die" in printed("season -o new.keelbook", tortuga.path)
    with Campaign(new) as made:
        assert made.warbands() == tortuga.warbands()
    assert "never overwritten" in complaint("season -o new.keelbook", tortuga.path)


def test_a_dry_run_needs_no_file_and_makes_none(tortuga, new):
    plan = document('season --dry-run --warband "Sea Hounds"', tortuga.path)
    assert (plan["path"], plan["follows"]) == (None, tortuga.checkpoint())
    assert [each["warband"] for each in plan["warbands"]] == ["Sea Hounds"]
    assert "-o" in complaint("season", tortuga.path, code=2)
    assert "Sea Hounds" in complaint('season -o new.keelbook --warband "Sea Hound"', tortuga.path)


@pytest.mark.parametrize(("answer", "made"), [("", False), ("да", True)])
def test_a_terminal_asks_before_anything_is_left_behind(tortuga, new, answer, made):
    result = run("season -o new.keelbook", tortuga.path, typed=[answer])
    assert ("A cocked die" in result.stdout, new.exists(), result.exit_code == 0) == (True, made, made)


def test_levelling_shows_both_figures_and_makes_the_new_one(tortuga, new):
    own = tortuga.sheet("Sea Hounds").gold
    assert f"Sea Hounds: gold {own} → 0" in printed("season -o new.keelbook --gold 0 --luck 2", tortuga.path)
    with Campaign(new) as made:
        assert {(sheet.gold, sheet.luck) for sheet in made.sheets()} == {(0, 2)}


def test_the_finale_names_the_first_of_the_standings(tortuga, new):
    first = tortuga.standings()[0].warband
    assert document("finale", tortuga.path)["champions"][0]["warband"] == first
    assert f"battles: {first}" in printed("finale", tortuga.path)
