"""The table helpers with a campaign, and as verbs."""

import json
import shlex

import pytest
from click.testing import CliRunner

from keelbook import Campaign, Refused
from keelbook.cli import cli
from tests.support import do, found, man, refusal

AT_LIMIT = do("wind", direction="s", strength=6, turn=2, dice={"check": 1, "wind": [1, 5, 4], "delay": 2})


@pytest.fixture
def club(campaign):
    bands = [found("Hounds", "english", man("Hale")), found("Lions", "dutch", man("Joost"))]
    campaign.apply([*bands, do("battle", name="Reef", warbands=["Hounds", "Lions"])])
    return campaign


def wind(**fields):
    return do("wind", battle="Reef", **fields)


def told(receipt):
    return " ".join(receipt.lines)


def verb(line):
    result = CliRunner().invoke(cli, [*shlex.split(line), "--format", "json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_battle_remembers_its_wind(club):
    """Rules R12, R13."""
    rolls = [
        wind(direction="s", strength=3, dice={"opening": 1}),
        wind(dice={"check": 4}),
        wind(dice={"check": 6}),
    ]
    receipts = club.apply(rolls)
    for receipt, turn in zip(receipts, (2, 6, 12), strict=True):
        assert f"start of turn {turn}." in told(receipt) and "south, strength 3" in told(receipt)
        assert len(receipt.dice) == 1
    with Campaign(club.path) as reopened, reopened._connection.history() as history:
        assert history.now().battle(history.battles()[0].originator_id).wind.next_check == 12


def test_a_check_on_the_wrong_turn_needs_an_override(club):
    """Rule R13."""
    club.record(wind(direction="s", strength=3, dice={"opening": 3}))
    early = wind(turn=3, dice={"check": 2})
    assert "on turn 4, not 3" in str(refusal(club, early))
    assert "start of turn 5" in told(club.record(early | {"override": "we lost count"}))


def test_a_corrected_wind_carries_into_later_checks_with_their_dice(club):
    first = wind(direction="s", strength=3, dice={"opening": 1})
    club.apply([first, wind(dice={"check": 4})])
    club.record(do("correct", entry=4, with_=[first | {"strength": 5}], reason="misread"))
    assert "strength 5" in told(club.log()[4]) and "start of turn 6" in told(club.log()[4])


def test_a_correction_or_a_dry_run_that_lacks_a_die_is_refused(club):
    club.record(wind(direction="s", strength=3, turn=2, dice={"check": 4}))
    amended = wind(direction="s", strength=3, turn=2, dice={"check": 1})
    assert "dice.wind" in str(refusal(club, do("correct", entry=4, with_=[amended], reason="misread")))
    with pytest.raises(Refused, match=r"dice\.save"):
        club.record(do("save", battle="Reef", roll=True), dry_run=True)


def test_the_clubs_wind_ruling_is_followed_and_cited(club):
    assert club.at_table(AT_LIMIT).result["wind"]["strength"] == 6
    assert "at a limit”: summed first" in told(club.record(AT_LIMIT | {"battle": "Reef"}))
    club.record(do("ruling", id="wind-at-limit", reading="in-sequence", reason="agreed", since=4))
    assert "strength 5" in told(club.log()[3])
    assert "at a limit”: die by die" in told(club.at_table(AT_LIMIT))


def test_the_reload_ruling_is_cited_only_when_somebody_fires(club):
    """Rule R24."""
    target = {"name": "Hale", "distance": 0.1, "range": "short"}
    assert "soldiers-reload" not in told(club.record(do("orders", battle="Reef", unloaded=1)))
    assert "When soldiers reload”: in the same turn" in told(
        club.record(do("orders", battle="Reef", targets=[target]))
    )
    assert club.log()[-1].commands[0]["targets"][0]["distance"] == "0.1"


def test_soldiers_are_counted_from_the_battles_sides(club):
    """Rule R18."""
    assert "Soldiers: 10," in told(club.record(do("soldiers", battle="Reef")))


def test_in_a_script_a_helper_needs_a_battle(club):
    assert "give the field battle" in str(refusal(club, do("save", dice={"save": 6})))


def test_a_verb_works_in_an_empty_folder_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = verb('grenade --range short --dice short-scatter=1 --near "name=Pike, distance=0,5"')
    assert result["result"]["scatter"]["caught"] == ["Pike"]
    assert [die["source"] for die in result["dice"]] == ["app", "table"]
    assert list(tmp_path.iterdir()) == []


def test_a_verb_records_its_own_roll_only_with_a_battle(club, monkeypatch):
    monkeypatch.chdir(club.path.parent)
    assert verb("save")["do"] == "save" and len(club.log()) == 3
    assert verb("save --battle Reef")[0]["entry"] == 4
    assert "rolled by the program" in told(club.log()[-1])


def test_at_sea_the_number_of_soldiers_is_the_books(club):
    """Rule R18."""
    club.apply([do("turn"), do("battle", name="Strait", warbands=["Hounds", "Lions"], terrain="sea")])
    assert refusal(club, do("soldiers", battle="Strait")).field == "number"
    assert "Soldiers: 6," in told(club.record(do("soldiers", battle="Strait", number=6)))
