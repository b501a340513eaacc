import pytest

from tests.commands.scenes import answer, capture, fight, injury, muster, needs, unused
from tests.support import do, found, man, officer, refusal


def told(receipt):
    return " ".join(receipt.lines)


def result(*out, **more):
    return do("result", **{"battle": "Reef", "out": list(out)} | more)


def supplies(campaign, battle="Reef"):
    return [(each.kind, each.left) for each in campaign.briefing(battle=battle).sides[0].supplies]


def spend(on="penetration", points=1, **more):
    return do("rapier", officer="Cap", spend=points, on=on, **more)


@pytest.fixture
def fencer(campaign):
    muster(campaign, nation="french", ability="aristocrat", luck=4)
    campaign.record(do("buy", warband="Us", item="superior rapier", officer="Cap", dice={"rarity": 5}))
    campaign.record(fight(open=True, dice={"rapier": 3}))
    return campaign


def test_the_marine_commander_keeps_his_soldiers_if_he_goes_out_and_has_none_next_game(campaign):
    muster(campaign, man("Mate"), nation="spanish", ability="marine-commander")
    campaign.record(fight(open=True, terrain="land", dice={"marines": 2}))
    assert supplies(campaign) == [("soldiers", 2)]
    assert "extra soldiers, any left of 2" in told(campaign.record(result("Cap")))
    campaign.apply([injury("Cap", 2, misses=1), fight(name="Bay", open=True, terrain="land")])
    late = campaign.record(do("muster", warband="Us", dice={"marines": 3}))
    assert unused(late) == [("marines", "holder-misses")]
    assert supplies(campaign, "Bay") == []


def test_the_marine_commander_brings_no_soldiers_at_sea(campaign):
    muster(campaign, nation="spanish", ability="marine-commander")
    assert unused(campaign.record(fight(terrain="sea", dice={"marines": 2}))) == [("marines", "at-sea")]


def test_the_pyrotechnician_rolls_once_and_his_grenades_vanish(campaign):
    muster(campaign, man("Mate", ability="pyrotechnician"))
    campaign.apply([fight(open=True), do("muster", warband="Us", dice={"grenades": 2})])
    again = campaign.record(do("muster", warband="Us", dice={"grenades": 3}))
    assert unused(again) == [("grenades", "roll-stands")]
    assert (supplies(campaign), needs(campaign)) == ([("grenades", 2)], [])
    campaign.record(result())
    assert supplies(campaign) == [("grenades", 0)]


def test_a_pyrotechnician_on_the_bench_or_at_stake_brings_nothing(campaign):
    muster(campaign, man("Mate", ability="pyrotechnician"))
    benched = campaign.record(fight(name="Bay", benched=["Mate"], dice={"grenades": 2}))
    campaign.record(capture("Mate"))
    staked = campaign.record(fight(prisoner="Mate", dice={"grenades": 2}))
    assert unused(benched) + unused(staked) == [("grenades", "holder-away"), ("grenades", "holder-captive")]


def test_rapier_luck_is_the_weapons_own_and_expires(fencer):
    """Rule R10."""
    fencer.record(spend())
    assert refusal(fencer, spend("pistol shot")).rule == "R10"
    assert refusal(fencer, spend("melee", 3)).rule == "R10"
    assert "rapier Luck, 2 unspent" in told(fencer.record(result()))
    assert refusal(fencer, spend()).rule == "R10"
    fencer.record(fight(name="Bay", open=True, dice={"rapier": 1}))
    assert (fencer.sheet("Us").luck, supplies(fencer, "Bay")) == (4, [("rapier-luck", 1)])


@pytest.mark.parametrize(("reading", "left"), [("per-battle", 2), ("per-melee", 1)])
def test_a_new_melee_brings_a_new_pool_only_per_melee(fencer, reading, left):
    """Reading A25."""
    if reading == "per-melee":
        fencer.record(do("ruling", id="rapier-luck", reading=reading, reason="agreed"))
    fencer.record(spend(new_melee=True, dice={"rapier": 2}))
    assert supplies(fencer) == [("rapier-luck", left)]


def test_six_sides_with_several_surrenders_and_winners(campaign):
    names = list("ABCDEFG")
    campaign.apply([found(name, "dutch", man(f"Cap {name}")) for name in names])
    assert "two to six" in str(refusal(campaign, do("battle", name="Reef", warbands=names)))
    yielded = [{"by": "C", "to": "A"}, {"by": "D", "to": "A"}, {"by": "E", "to": "B", "compensated": True}]
    receipt = campaign.record(
        do("battle", name="Reef", warbands=names[:6], surrender=yielded, winner=["A", "B"])
    )
    assert "Victory goes to: A, B." in receipt.lines
    assert [campaign.sheet(name).luck for name in "ABC"] == [5, 3, 3]


def test_a_condemned_man_may_be_put_out_and_rescued(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([capture("Mate"), fight("Mate", condemned="Mate", rescued=True, winner="Us")])
    assert (officer(campaign, "Mate").status, needs(campaign)) == ("fit", [("Mate", "injury")])


def test_a_result_is_judged_as_things_stood_when_the_battle_began(campaign):
    muster(campaign, man("Mate"), nation="french", ability="aristocrat")
    campaign.apply([fight(open=True, benched=["Mate"]), capture("Cap")])
    assert refusal(campaign, result("Mate")).rule == "A9"
    campaign.record(result("Cap", surrender={"by": "Them", "to": "Us"}))
    assert campaign.sheet("Us").luck == 5
    assert "is over" in str(refusal(campaign, result()))


def test_an_open_battle_bars_another_unless_overridden(campaign):
    muster(campaign)
    campaign.record(fight(open=True))
    assert "still fighting" in str(refusal(campaign, fight(name="Bay")))
    assert campaign.record(fight(name="Bay", override="two tables at once")).entry == 4


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"open": True, "winner": "Us"}, "no outcome yet"),
        ({"prisoner": "Cap"}, "not the captive"),
        ({"prisoner": "Cap", "condemned": "Foe"}, "one stake"),
        ({"rescued": True}, "Nobody can be rescued"),
    ],
)
def test_an_impossible_stake_or_outcome_is_refused(campaign, fields, cause):
    muster(campaign)
    assert cause in str(refusal(campaign, fight(**fields)))


def test_seasoned_captains_declare_once_each_from_the_lowest_xp(campaign):
    """Reading A34."""
    old, young = man("Cap", ability="seasoned"), man("Foe", "novice", ability="seasoned")
    campaign.apply([found("Us", "dutch", old), found("Them", "dutch", young)])
    roll = do("scenario", warbands=["Us", "Them"], reroll=["Us", "Them"], dice={"scenario": [2, 5]})
    assert "one reroll" in str(refusal(campaign, roll | {"reroll": ["Us", "Us"]}))
    campaign.record(roll)
    assert campaign.record(answer(campaign, dice={"scenario": 3})).lines[:3] == (
        "Foe, being Seasoned, has the 2 rolled again.",
        "Cap, being Seasoned, has the 5 rolled again.",
        "The scenario roll for Us, Them is 3.",
    )
    campaign.record(capture("Cap"))
    assert refusal(campaign, roll).rule == "seasoned"
