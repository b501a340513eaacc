import pytest

from tests.commands.scenes import fight, muster
from tests.support import do, found, man, refusal

AGAIN = found("Us", "dutch", man("Piet"), gold=70)


@pytest.fixture
def left(campaign):
    """Us has fought and retired, in entry 4."""
    muster(campaign)
    campaign.apply([fight(), do("retire", warband="Us")])
    return campaign


def test_a_new_warband_takes_a_retired_ones_name_and_each_keeps_its_own_history(left):
    receipt = left.record(AGAIN)
    left.record(do("loot", warband="Us", gold=5))
    assert "Us is now called Us (1)." in receipt.lines
    assert left.warbands() == ["Us (1)", "Them", "Us"]
    assert [(left.sheet(name).captain, left.sheet(name).retired) for name in ("Us", "Us (1)")] == [
        ("Piet", False),
        ("Cap", True),
    ]
    assert [entry.entry for entry in left.log(warband="Us (1)")] == [1, 3, 4, 5]
    assert (left.sheet("Us").gold, left.sheet("Us", 3).captain) == (15, "Cap")


def test_a_renamed_warband_takes_it_too_and_the_next_namesake_gets_the_next_number(left):
    left.apply([do("rename", warband="Them", name="us"), do("retire", warband="Us"), AGAIN])
    assert left.warbands() == ["Us (1)", "us (2)", "Us"]


def test_a_retired_warband_is_renamed_without_an_override_but_not_to_a_name_in_use(left):
    assert not left.record(do("rename", warband="Us", name="The Old Guard")).irregular
    assert left.sheet("The Old Guard").retired
    assert "already a warband" in str(refusal(left, do("rename", warband="The Old Guard", name="Them")))


def test_undoing_the_newcomer_gives_the_name_back(left):
    left.record(do("undo", entry=left.record(AGAIN).entry))
    assert left.warbands() == ["Us", "Them"]


def test_the_retirement_cannot_be_undone_while_another_has_the_name(left):
    left.record(AGAIN)
    assert "already a warband called “Us”" in str(refusal(left, do("undo", entry=4)))


def test_an_old_entry_of_the_retired_warband_is_still_corrected(left):
    left.record(AGAIN)
    before = left.sheet("Us (1)").gold
    right = found("Us", "english", man("Cap"), gold=1100)
    left.record(do("correct", entry=1, with_=[right], reason="misread"))
    assert (left.sheet("Us (1)").gold - before, left.sheet("Us").gold) == (100, 10)
