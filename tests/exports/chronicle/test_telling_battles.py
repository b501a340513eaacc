"""A battle is told in a few paragraphs, whose totals are those of the sheets."""

import re

import pytest

from keelbook import Campaign, speaking
from keelbook.demo import demo_commands
from tests.commands.scenes import fight, injury, luck, muster
from tests.support import do, man


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("demo") / "demo.keelbook", demo_commands()) as campaign:
        yield campaign


def test_a_release_is_part_of_one_total_with_each_reason_once(demo):
    lines = demo.chronicle().battles[0].lines
    assert len(lines) == 4
    assert lines[-1] == (
        "Crimson Lark. Loot 45. Luck +6. "
        "The surrender of Storm Gulls, accepted without compensation: +1, and +1 for the Aristocrat. "
        "Tibbs is set free: +1, and +1 for the Aristocrat. "
        "Freeing a ship of Storm Gulls: +1, and +1 for the Aristocrat."
    )
    before, after = (demo.sheet("Crimson Lark", f"{side}:Salt Key").luck for side in ("before", "battle"))
    assert after - before == 6


def test_the_digest_tells_a_battle_as_the_chronicle_does(demo):
    lines = demo.chronicle().battles[2].lines
    assert lines[-1].endswith("Luck −3. Fled the field: −2, doubled by the Aristocrat. A reroll: −1.")
    assert [line for line in lines if line not in demo.digest("turn:3")] == []


def test_luck_that_comes_and_goes_is_still_told(campaign):
    muster(campaign)
    campaign.apply([fight(), luck(gain=1), do("luck", warband="Us", spend=1, reason="a reroll")])
    assert campaign.chronicle().battles[0].lines == ("Us. Luck 0. Fortunes of war: +1. A reroll: −1.",)


def test_two_halves_are_told_as_one_battle(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([fight("Mate", winner="Them"), do("side", battle="Reef", out=["Thug"], winner="Them")])
    assert campaign.chronicle().battles[0].lines == ("Put out of action: Mate, Thug. Victory goes to: Them.",)


def test_a_womans_name_fits_in_both_languages(campaign):
    muster(campaign, man("Anne"), man("Mary"))
    campaign.apply([fight("Anne", "Mary"), injury("Anne", 1), injury("Mary", 3, outcome="wounded", misses=2)])
    campaign.record(fight(name="Cove"))
    english = " ".join(line for battle in campaign.chronicle().battles for line in battle.lines)
    assert "Anne dies (injury result 1). Mary must miss 2 games (" in english
    assert "Had to miss the game: Mary." in english
    assert not re.search(r"\b(he|his|him)\b", english, re.IGNORECASE)
    with speaking("ru"):
        russian = campaign.chronicle().battles[0].lines[1]
    assert russian.startswith("Anne умирает от ран (результат ранения 1). Mary пропустит 2 игры (")
