"""An entry that depends on an open question waits for it, and any other goes ahead."""

import pytest

from tests.commands.scenes import answer, capture, fight, hire, injury, muster, needs
from tests.support import do, man, officer, refusal

SIX = ["dodger", "surgeon", "treasurer", "diligent", "talented", "carpenter"]
SHIP = do("ship", warband="Us", name="Swift", model="sloop", price=10, guns=2)
BY_A_CAPTAIN = {
    "aristocrat": ("french", do("release", officer="Foe", gear="returned", luck=1)),
    "merchant": ("dutch", do("buy", warband="Us", item="superior rapier")),
    "naval-officer": ("english", SHIP | {"name": "Tern", "rarity": "5+"}),
    "carpenter": ("english", do("fit", warband="Us", modification="copper", price=5)),
    "seasoned": ("english", do("scenario", warbands=["Us", "Them"], reroll=["Us"])),
}


@pytest.mark.parametrize("face", [2, 3], ids=["games owed", "outcome owed"])
@pytest.mark.parametrize("ability", BY_A_CAPTAIN)
def test_an_ability_waits_while_the_meaning_of_its_holders_injury_is_owed(campaign, ability, face):
    """Reading A9."""
    nation, command = BY_A_CAPTAIN[ability]
    muster(campaign, nation=nation, ability=ability)
    campaign.apply([SHIP, fight("Cap"), capture("Foe", "Us")])
    campaign.record(command, dry_run=True)
    campaign.record(injury("Cap", face))
    assert refusal(campaign, command).rule == "owed"


def test_a_wounded_aristocrat_earns_no_bonus_however_late_his_games_are_looked_up(campaign):
    """Reading A9."""
    muster(campaign, nation="french", ability="aristocrat")
    campaign.apply([fight("Cap"), capture("Foe", "Us"), capture("Thug", "Us"), injury("Cap", 2)])
    campaign.record(do("release", officer="Thug", gear="kept", luck=1))
    campaign.apply([answer(campaign, misses=1), BY_A_CAPTAIN["aristocrat"][1]])
    assert campaign.sheet("Us").luck == 3 + 1 + 1


def test_a_merchants_open_injury_does_not_hold_up_a_common_purchase(campaign):
    muster(campaign, nation="dutch", ability="merchant")
    campaign.apply([fight("Cap"), injury("Cap", 2), do("buy", warband="Us", item="rope", price=1)])
    assert campaign.sheet("Us").gold == 939


@pytest.mark.parametrize("dice", [{}, {"joining": 6}], ids=["joining die owed", "ability die owed"])
@pytest.mark.parametrize(
    ("face", "command", "gold"),
    [
        (1, injury("Finn", 1, dodger=5), 920),
        (2, injury("Cap", 1, surgeon=5, misses=1), 920),
        (3, do("loot", warband="Us", gold=10, dice={"treasurer": [3, 4]}), 937),
    ],
    ids=SIX[:3],
)
def test_a_roll_waits_for_the_ability_of_a_newcomer(campaign, dice, face, command, gold):
    muster(campaign, nation="dutch")
    campaign.apply([hire(options=SIX, dice=dice), fight(*filter(None, [command.get("officer")]))])
    assert refusal(campaign, command).rule == "owed"
    question = campaign.owed()[0].id
    campaign.apply([do("answer", question=question, dice={"joining": 6, "ability": face}), command])
    sheet = campaign.sheet("Us")
    assert (sheet.gold, [man.name for man in sheet.officers if man.serving]) == (gold, ["Cap", "Finn"])


def test_an_unthrown_joining_die_holds_up_no_plain_roll(campaign):
    muster(campaign, nation="dutch")
    campaign.apply([hire(), fight("Cap"), injury("Cap", 2, misses=1), do("loot", warband="Us", gold=5)])
    assert needs(campaign) == [("Finn", "joining")]


def test_a_talented_officers_rolled_skill_waits_for_his_second_list(campaign):
    muster(campaign, man("Wit", ability="talented"))
    rolled = do("advance", officer="Wit", option="other", dice={"advance": [4]})
    assert refusal(campaign, rolled).rule == "owed"
    campaign.record(do("advance", officer="Wit", dice={"advance": [1]}))
    assert officer(campaign, "Wit").profile == "5/3+/3+"


GIFTED = hire(dice={"joining": 6})


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ([capture("Finn")], do("hang", officer="Finn", dice={"dodger": 5})),
        ([capture("Finn")], do("escape", officer="Finn", dice={"escape": 2})),
        ([], fight("Cap", roll=True)),
        ([SHIP], BY_A_CAPTAIN["carpenter"][1]),
    ],
    ids=["hanging", "escape", "rolled battle", "fitting"],
)
def test_whatever_a_gifted_newcomer_could_change_waits_for_his_ability(campaign, before, command):
    muster(campaign)
    campaign.apply([GIFTED, *before])
    assert refusal(campaign, command).rule == "owed"


@pytest.mark.parametrize(
    "script",
    [
        [fight("Cap"), GIFTED, injury("Cap", 2, misses=1)],
        [GIFTED, fight("Cap", "Finn"), injury("Cap", 2, misses=1)],
        [GIFTED, fight("Cap"), injury("Cap", 6, outcome="wounded", misses=1)],
    ],
    ids=["joined later", "out himself", "top result"],
)
def test_an_injury_that_no_newcomer_could_treat_goes_ahead(campaign, script):
    muster(campaign)
    campaign.apply(script)
    assert officer(campaign, "Cap").misses == 1


def test_a_deal_that_can_earn_no_bonus_does_not_wait_for_the_aristocrat(campaign):
    muster(campaign, nation="french", ability="aristocrat")
    deal = do("deal", warband="Us", other="Them", free=["Foe"], keep_gear=["Foe"], luck=1)
    campaign.apply([fight("Cap"), capture("Foe", "Us"), injury("Cap", 2), deal])
    assert campaign.sheet("Us").luck == 4
