import pytest

from tests.commands.scenes import capture, muster
from tests.support import do, found, man, officer, refusal


@pytest.fixture
def captors(campaign):
    """Us has a fit Aristocrat, and holds A, B and C of Them."""
    us = found("Us", "french", man("Cap", ability="aristocrat"), man("Mate"))
    campaign.apply([us, found("Them", "english", man("Foe"), man("A"), man("B"), man("C"))])
    campaign.apply([capture(name, "Us") for name in "ABC"])
    return campaign


def deal(**terms):
    return do("deal", warband="Us", other="Them", **terms)


@pytest.mark.parametrize("award", [0, 1, 3])
def test_the_aristocrats_bonus_is_1_a_prisoner_with_his_gear_and_1_a_ship(captors, award):
    captors.record(deal(free=["A", "B", "C"], keep_gear=["C"], spare_ship=True, luck=award, ship_luck=award))
    assert captors.sheet("Us").luck == 3 + 4 * award + 3
    assert (captors.sheet("Us").prisoners, len(captors.log())) == ((), 6)


@pytest.mark.parametrize(("reading", "luck"), [("no", 3), ("yes", 4)])
def test_ransom_bonus(captors, reading, luck):
    captors.record(do("ruling", id="ransom-bonus", reading=reading, reason="agreed"))
    receipt = captors.record(deal(free=["A"], ransom=25, luck=0))
    assert [(captors.sheet(name).gold, captors.sheet(name).luck) for name in ("Us", "Them")] == [
        (905, luck),
        (735, 3),
    ]
    assert receipt.lines[-1].endswith({"no": "swap”: not earned.", "yes": "swap”: earned too."}[reading])


def test_an_aristocrat_earns_nothing_from_the_swap_that_frees_him(captors):
    """Reading A10."""
    captors.apply([do("ruling", id="ransom-bonus", reading="yes", reason="agreed"), capture("Cap")])
    captors.record(deal(free=["Cap", "A"], luck=0))
    assert (captors.sheet("Us").luck, officer(captors, "Cap").status, officer(captors, "A").status) == (
        3,
        "fit",
        "fit",
    )


def test_no_bonus_if_some_of_his_gear_was_sold(captors):
    captors.record(do("find", warband="Them", item="hat", officer="A", override="he had it on"))
    captors.apply(
        [do("take", officer="A"), do("sell", warband="Us", item="hat", price=1), deal(free=["A"], luck=0)]
    )
    assert captors.sheet("Us").luck == 3


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"free": ["A"], "ransom": 5000}, "cannot pay"),
        ({"free": ["A", "Mate"]}, "not a captive"),
        ({"free": ["A"], "keep_gear": ["B"]}, "only if this deal frees him"),
        ({"ransom": 5}, "must free"),
    ],
)
def test_a_deal_is_refused_whole(captors, terms, said):
    assert said in str(refusal(captors, deal(luck=0, **terms)))


def test_a_player_cannot_leave_until_prisoners_on_both_sides_are_settled(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([capture("Mate"), capture("Thug", "Us")])
    assert "Thug, Mate" in str(refusal(campaign, do("retire", warband="Us")))
    campaign.apply([deal(free=["Mate", "Thug"], luck=0, by="Referee"), do("retire", warband="Us")])
    assert campaign.log()[4].remarks == ["Entered by Referee for Us, Them."]
    assert campaign.sheet("Us").retired
    assert "retired in entry 6" in str(refusal(campaign, do("loot", warband="Us", gold=1)))


def test_gear_given_back_before_he_is_freed_still_earns_the_bonus(captors):
    captors.record(do("find", warband="Them", item="hat", officer="A", override="he had it on"))
    captors.apply([do("take", officer="A"), do("give", warband="Us", item="hat", to_warband="Them")])
    captors.record(deal(free=["A"], luck=0))
    assert captors.sheet("Us").luck == 4
