import pytest

from tests.commands.scenes import fight, muster
from tests.support import accounts_of, do, refusal

WE_YIELD = {"by": "Us", "to": "Them"}


@pytest.fixture(autouse=True)
def warbands(campaign):
    muster(campaign)


def pay(gold=10, **more):
    return do("pay", warband="Us", to="Them", gold=gold) | more


def last_lines(campaign):
    lines = (campaign.why(name, "gold").lines[-1] for name in ("Us", "Them"))
    return [(line.change, line.reason, line.battle) for line in lines]


def test_a_payment_is_in_both_purses_and_in_no_battle_that_it_does_not_name(campaign):
    campaign.apply([fight(), pay(reason="a wager")])
    assert last_lines(campaign) == [(-10, "to Them, “a wager”", None), (10, "from Us, “a wager”", None)]
    assert "Us pays 10 gold: to Them, “a wager”." in " ".join(accounts_of(campaign, battle=False))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (pay(5000, reason="debt"), "cannot pay 5000"),
        (pay(-5, reason="theft"), "gold"),
        (pay(0, reason="nothing"), "gold"),
        (pay(), "reason"),
        (pay(to="us", reason="savings"), "two different"),
        (pay(compensation=True), "No surrender of Us to Them"),
    ],
)
def test_a_payment_that_cannot_be_made_moves_nothing(campaign, command, why):
    assert why in str(refusal(campaign, command))


def test_a_compensation_is_a_figure_of_its_battle_and_brings_no_luck(campaign):
    campaign.apply(
        [fight(surrender=WE_YIELD | {"compensated": True}), do("confirm", battle="Reef", warband="Them")]
    )
    campaign.apply([pay(compensation=True), pay(5, compensation=True)])
    assert last_lines(campaign) == [
        (-5, "compensation for its surrender to Them", "Reef"),
        (5, "compensation for the surrender of Us", "Reef"),
    ]
    (lapsed,) = campaign.battles()[0].confirmations
    assert lapsed.come == ("Us: compensation to Them, 15 gold", "Them: compensation from Us, 15 gold")
    assert campaign.sheet("Them").luck == 3


def test_a_side_cannot_have_both_the_luck_and_a_compensation(campaign):
    campaign.record(fight(surrender=WE_YIELD))
    assert "earns Them Luck" in str(refusal(campaign, pay(compensation=True)))


def test_a_payment_is_corrected_and_undone_in_both_purses(campaign):
    def purses():
        return [campaign.sheet(name).gold for name in ("Us", "Them")]

    ours, theirs = purses()
    campaign.record(pay(reason="a wager"))
    campaign.record(do("correct", entry=3, with_=[pay(25, reason="a wager")], reason="misheard"))
    assert purses() == [ours - 25, theirs + 25]
    campaign.record(pay(1, reason="rum"))
    campaign.record(do("undo", entry=5))
    assert purses() == [ours - 25, theirs + 25]
