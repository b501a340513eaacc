import pytest

from tests.commands.scenes import capture, fight, injury, luck, muster
from tests.support import do, man, refusal

YIELD = {"by": "Them", "to": "Us"}
HINDERED = {"captive": [capture("Cap")], "wounded": [fight("Cap", name="Bay"), injury("Cap", 2, misses=1)]}


def luck_after(campaign, *commands):
    campaign.apply(commands)
    return campaign.sheet("Us").luck


@pytest.fixture
def noble(campaign):
    muster(campaign, man("Mate"), nation="french", ability="aristocrat", luck=5)
    return campaign


def test_an_aristocrat_gains_2_for_a_surrender_and_loses_double(campaign):
    muster(campaign, nation="french", ability="aristocrat", luck=3)
    assert luck_after(campaign, fight(surrender=YIELD)) == 5
    assert luck_after(campaign, luck(lose=2)) == 1


@pytest.mark.parametrize("state", HINDERED)
def test_a_hindered_aristocrat_has_no_bonus_but_still_loses_double(noble, state):
    assert luck_after(noble, *HINDERED[state], fight(surrender=YIELD)) == 6
    assert luck_after(noble, luck(lose=1)) == 4


@pytest.mark.parametrize(
    ("command", "total"),
    [
        (fight("Cap", surrender=YIELD), 7),
        (fight(surrender=YIELD, benched=["Cap"]), 7),
        (fight(surrender=YIELD | {"compensated": True}), 5),
        (luck(spend=2), 3),
        (luck(gain=2), 7),
    ],
    ids=["lying-out", "benched", "compensated", "spending", "gaining"],
)
def test_the_limits_of_the_aristocrats_hand(noble, command, total):
    assert luck_after(noble, command) == total


@pytest.mark.parametrize(
    ("before", "gear", "total"),
    [([], "returned", 9), ([], "kept", 8), *((moves, "returned", 8) for moves in HINDERED.values())],
)
def test_a_fit_aristocrat_adds_1_for_a_prisoner_freed_with_his_gear(noble, before, gear, total):
    """Reading A7."""
    release = do("release", officer="Thug", gear=gear, luck=3)
    assert luck_after(noble, *before, capture("Thug", "Us"), release) == total


def test_losses_stop_doubling_when_the_aristocrat_dies(noble):
    """Reading A6."""
    assert luck_after(noble, capture("Cap"), do("hang", officer="Cap"), luck(lose=1)) == 4


def test_luck_that_is_not_there_cannot_be_spent(noble):
    assert refusal(noble, luck(spend=6)).rule == "luck"
