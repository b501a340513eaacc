import pytest

from tests.commands.scenes import answer, capture, hire, muster, needs, unused
from tests.support import do, man, officer, refusal

SIX = ["talented", "surgeon", "diligent", "carpenter", "dodger", "inspiration"]


@pytest.mark.parametrize(("face", "ability"), [(1, None), (5, None), (6, "surgeon")])
def test_only_a_6_gives_a_joiner_an_ability_and_it_is_free(campaign, face, ability):
    """Rule R36."""
    muster(campaign)
    receipt = campaign.record(hire(options=SIX, dice={"joining": face, "ability": 2}))
    assert (officer(campaign, "Finn").ability, campaign.sheet("Us").gold) == (ability, 920)
    assert unused(receipt) == ([] if ability else [("ability", "not-needed")])


def test_a_joiner_cannot_choose_his_ability(campaign):
    """Rule R36."""
    muster(campaign)
    assert refusal(campaign, hire(ability="surgeon")).rule == "R36"


@pytest.mark.parametrize(
    ("last", "rule"), [(["zealot"], "R32"), (["seasoned"], "R33"), (["pyrotechnician"], "R31"), ([], "R37")]
)
def test_six_legal_abilities_are_numbered(campaign, last, rule):
    """Rule R37."""
    muster(campaign, ability="pyrotechnician")
    assert refusal(campaign, hire(options=SIX[:5] + last, roll=True)).rule == rule


def test_a_captive_holder_blocks_his_ability_and_a_dead_one_does_not(campaign):
    """Rule R37."""
    muster(campaign, man("Doc", ability="surgeon"))
    campaign.record(capture("Doc"))
    joiner = hire(options=SIX, dice={"joining": 6, "ability": 2})
    assert refusal(campaign, joiner).rule == "R31"
    campaign.apply([do("hang", officer="Doc"), joiner])
    assert officer(campaign, "Finn").ability == "surgeon"


def test_with_five_abilities_left_a_blank_is_rolled_again(campaign):
    """Rule R37."""
    muster(campaign, *(man(name, ability=name) for name in SIX[1:5]), ability="talented")
    left = ["inspiration", "pyrotechnician", "treasure-hunter", "desperate-fighter", "musketeer-commander"]
    campaign.record(hire(options=left, dice={"joining": 6, "ability": [6, 2]}))
    assert officer(campaign, "Finn").ability == "pyrotechnician"


def test_a_hire_settled_in_steps_is_charged_once(campaign):
    muster(campaign)
    campaign.record(hire())
    for fields in ({"dice": {"joining": 6}}, {"options": SIX}, {"dice": {"ability": 5}}):
        campaign.record(answer(campaign, **fields))
    assert (officer(campaign, "Finn").ability, campaign.sheet("Us").gold) == ("dodger", 920)
    assert needs(campaign) == []


def test_a_price_paid_is_kept_beside_the_list_price_for_that_entry_alone(campaign):
    muster(campaign)
    campaign.apply([hire(price=7), hire("Tom")])
    cheap, plain = campaign.why("Us", "gold").lines[-2:]
    assert (cheap.change, cheap.grounds, plain.change) == (-7, ("The list price is 20.",), -20)
