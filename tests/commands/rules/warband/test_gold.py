import pytest

from tests.commands.scenes import answer, capture, fight, injury, muster, needs, unused
from tests.support import do, man, refusal

LOOT = do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})
WOUND = injury("Purser", 2, misses=1)


@pytest.fixture
def dutch(campaign):
    """The purse is empty."""
    muster(campaign, man("Purser", ability="treasurer"), nation="dutch", gold=135)
    return campaign


@pytest.mark.parametrize(
    ("before", "gold", "why"),
    [
        ([capture("Cap")], 37, None),
        ([capture("Purser")], 30, "holder-captive"),
        ([fight("Purser"), WOUND], 30, "holder-misses"),
    ],
)
def test_the_treasurer_adds_two_dice_unless_he_is_away(dutch, before, gold, why):
    receipt = dutch.apply([*before, LOOT])[-1]
    assert dutch.sheet("Us").gold == gold
    assert unused(receipt) == ([("treasurer", why)] * 2 if why else [])


@pytest.mark.parametrize(("roll", "gold"), [(WOUND, 30), (injury("Purser", 5, outcome="recovered"), 37)])
def test_loot_typed_before_the_treasurers_injury_waits_for_it(dutch, roll, gold):
    dutch.apply([fight("Purser"), LOOT, roll])
    assert (dutch.sheet("Us").gold, needs(dutch)) == (gold, [])


@pytest.mark.parametrize(
    "later", [[fight("Purser"), WOUND], [capture("Purser"), do("hang", officer="Purser")]]
)
def test_a_share_once_earned_does_not_depend_on_when_its_dice_are_typed(dutch, later):
    dutch.apply([do("loot", warband="Us", gold=30), do("turn"), *later])
    dutch.record(answer(dutch, dice={"treasurer": [3, 4]}))
    assert dutch.sheet("Us").gold == 37


def test_an_adjustment_cannot_overdraw(dutch):
    assert refusal(dutch, do("adjust", warband="Us", gold=-1, reason="rum")).rule == "purse"


@pytest.mark.parametrize("face", [1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_where_the_book_puts_loot_first_the_treasurers_injury_never_costs_his_share(campaign, order, face):
    """Reading A10."""
    muster(campaign, man("Tre", ability="treasurer"), nation="dutch")
    campaign.apply([do("remember", figures={"loot.before_injuries": True}), fight("Tre")])
    gold, loot = campaign.sheet("Us").gold, do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})
    campaign.apply([loot, injury("Tre", face, misses=1)][::order])
    assert campaign.sheet("Us").gold == gold + 37
