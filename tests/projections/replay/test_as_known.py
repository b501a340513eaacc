"""What was undone or put right on the spot does not cut short the view as known."""

import pytest

from tests.commands.scenes import fight, muster
from tests.support import do

UNDO, TURN = do("undo"), do("turn")
LOOT = do("loot", warband="Us", gold=30)
LATER = do("adjust", warband="Us", gold=-500, reason="later")
REEF = fight(date="2026-03-06")
DUES = do("adjust", warband="Us", gold=0, reason="dues")
SLIPS = {
    "a battle typed twice": ("battle:Reef", [REEF, UNDO, REEF, LOOT, TURN, LATER]),
    "a turn ended too soon": ("battle:Reef", [REEF, TURN, UNDO, LOOT, TURN, LATER]),
    "a next battle undone": ("battle:Reef", [REEF, fight(name="Bay"), UNDO, LOOT, TURN, LATER]),
    "a turn ended again": ("turn:1", [TURN, UNDO, LOOT, TURN, LATER]),
    "a turn open again": ("turn:1", [TURN, UNDO, LOOT]),
    "an entry put before the battle": (
        "battle:Reef",
        [REEF, do("correct", entry=3, with_=[DUES], insert="before", reason="forgot"), LOOT, TURN, LATER],
    ),
    "a mistyped day": (
        "2026-03-10",
        [
            fight(date="2026-06-03"),
            do("correct", entry=3, with_=[REEF], reason="typo"),
            LOOT,
            LATER | {"date": "2026-03-20"},
        ],
    ),
}


@pytest.fixture
def us(campaign):
    """Founded with 940 gold left."""
    muster(campaign, date="2026-03-01")
    return campaign


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_put_right_at_once_leaves_the_point_where_it_belongs(us, slip):
    point, commands = SLIPS[slip]
    us.apply(commands)
    assert [us.sheet("Us", point, as_known=known).gold for known in (False, True)] == [970, 970]


def test_a_turn_voided_long_after_is_still_known_to_have_ended_where_it_did(us):
    us.apply([LOOT, TURN, LATER, TURN, do("correct", entry=4, with_=[], reason="one turn, not two")])
    assert [us.sheet("Us", "turn:1", as_known=known).gold for known in (False, True)] == [470, 970]


def test_a_voided_battle_can_still_be_seen_as_it_was_known(us):
    us.apply([REEF, LOOT, TURN, LATER, do("correct", entry=3, with_=[], reason="never played")])
    assert us.sheet("Us", "battle:Reef", as_known=True).gold == 970


def test_a_battle_put_in_later_is_known_from_then_and_ends_with_its_turn(us):
    us.apply([LOOT, TURN, LATER, do("correct", entry=3, with_=[REEF], insert="before", reason="forgot")])
    assert us.sheet("Us", "battle:Reef", as_known=True).gold == 970
