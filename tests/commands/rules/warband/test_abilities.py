import pytest

from keelbook import KeelbookError
from tests.commands.scenes import hire, muster
from tests.support import do, found, man, officer, refusal

ANYONE = {
    "talented", "diligent", "surgeon", "carpenter", "dodger", "treasure-hunter", "inspiration",
    "desperate-fighter", "pyrotechnician",
}  # fmt: skip
CAPTAINS_AND_MATES = {
    "english": ("naval-officer", "musketeer-commander"),
    "dutch": ("merchant", "treasurer"),
    "spanish": ("marine-commander", "zealot"),
    "french": ("aristocrat", "recruiter"),
}
ALL = ANYONE.union({"seasoned"}, *CAPTAINS_AND_MATES.values())


def accepted(campaign, command_for):
    allowed = set()
    for ability in ALL:
        try:
            campaign.record(command_for(ability), dry_run=True)
            allowed.add(ability)
        except KeelbookError as error:
            assert error.rule in ("R32", "R33")
    return allowed


@pytest.mark.parametrize("nation", CAPTAINS_AND_MATES)
def test_a_founding_captain_chooses_from_12_of_the_18_abilities(campaign, nation):
    """Rule R32."""
    allowed = accepted(campaign, lambda ability: found("Us", nation, man("Cap", ability=ability)))
    assert allowed == {*ANYONE, "seasoned", *CAPTAINS_AND_MATES[nation]}
    assert (len(allowed), len(ALL)) == (12, 18)


@pytest.mark.parametrize("nation", CAPTAINS_AND_MATES)
def test_any_other_founder_chooses_from_10_abilities(campaign, nation):
    """Rule R33."""
    expected = {*ANYONE, CAPTAINS_AND_MATES[nation][1]}
    assert accepted(campaign, lambda a: found("Us", nation, man("Cap"), man("Mate", ability=a))) == expected
    muster(campaign, nation=nation)
    (question,) = campaign.record(hire(dice={"joining": 6})).owed
    assert sorted(question.options) == sorted(expected)


def test_four_foundings_are_illegal_for_four_reasons(campaign):
    """Rule R31."""
    crews = [
        [man("Cap", ability="merchant")],
        [man("Cap"), man("Mate", ability="seasoned")],
        [man("Cap", ability="surgeon"), man("Mate", ability="surgeon")],
        [man("Cap", ability=["surgeon", "dodger"])],
    ]
    errors = [refusal(campaign, found("Us", "french", *crew)) for crew in crews]
    assert [error.rule for error in errors] == ["R32", "R33", "R31", "R31"]
    assert len({error.message for error in errors}) == 4
    muster(campaign, nation="french", ability="surgeon")
    assert (officer(campaign, "Cap").ability, campaign.sheet("Us").gold) == ("surgeon", 940)


def test_experience_gives_no_ability_and_moves_no_gold(campaign):
    """Rule R30."""
    muster(campaign)
    campaign.record(do("xp", officer="Cap", gain=100))
    captain = officer(campaign, "Cap")
    assert (captain.xp, captain.ability, campaign.sheet("Us").gold) == (119, None, 940)
