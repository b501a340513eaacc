import pytest

from tests.commands.scenes import answer, muster, needs
from tests.support import found, man, officer, refusal

ABILITIES = ["surgeon", "dodger", "carpenter", "diligent", "inspiration"]


def holders(count):
    return [man(f"Mate {n}", ability=ability) for n, ability in enumerate(ABILITIES[:count])]


@pytest.mark.parametrize(("count", "fees"), [(1, 0), (2, 15), (3, 45), (4, 90), (5, 150)])
def test_ability_fees_rise_and_no_die_is_rolled(campaign, count, fees):
    """Rule R35."""
    receipt = campaign.record(found("Us", "french", man("Cap", ability="seasoned"), *holders(count - 1)))
    assert campaign.sheet("Us").gold == 1000 - 60 * count - fees
    assert receipt.dice == receipt.owed == ()


def test_a_sixth_founder_cannot_hold_an_ability(campaign):
    """Rule R35."""
    band = found("Us", "french", man("Cap", ability="seasoned"), *holders(5))
    assert refusal(campaign, band).rule == "R35"


def test_the_captain_cannot_pass_on_his_free_ability(campaign):
    """Rule R35."""
    muster(campaign, *holders(1))
    assert campaign.sheet("Us").gold == 1000 - 120 - 15


@pytest.mark.parametrize(
    ("primary", "profile"),
    [(name, "3/5+/5+") for name in ("melee", "strength", "boatswain")]
    + [(name, "2/4+/5+") for name in ("muskets", "pistols", "gunner")]
    + [(name, "2/5+/4+") for name in ("agility", "speed", "navigator")],
)
def test_a_novice_improves_what_matches_his_primary_list(campaign, primary, profile):
    """Rules R27, R28."""
    muster(campaign, man("Boy", "novice", primary, "speed" if primary == "melee" else "melee"))
    boy = officer(campaign, "Boy")
    assert (boy.profile, boy.xp, campaign.sheet("Us").gold) == (profile, 4, 1000 - 60 - 20)


def test_a_veteran_has_19_xp_and_a_skilled_officers_xp_is_owed(campaign):
    """Rule R29."""
    muster(campaign, man("Mate", "skilled"))
    figures = [(line.profile, line.xp) for line in campaign.sheet("Us").officers]
    assert figures == [("4/3+/3+", 19), ("3/4+/4+", None)]
    assert campaign.sheet("Us").gold == 1000 - 60 - 40
    assert needs(campaign) == [("Mate", "xp")]
    campaign.record(answer(campaign, xp=11))
    assert officer(campaign, "Mate").xp == 11


def test_a_warband_cannot_be_founded_on_credit(campaign):
    assert refusal(campaign, found("Us", "dutch", man("Cap"), gold=59)).rule == "purse"
    campaign.record(found("Us", "dutch", man("Cap"), gold=60))
    assert campaign.sheet("Us").gold == 0


def test_two_captains_are_refused_even_with_an_override(campaign):
    band = found("Us", "dutch", man("Cap"), man("Mate", captain=True), override="agreed")
    assert "exactly one" in str(refusal(campaign, band))
