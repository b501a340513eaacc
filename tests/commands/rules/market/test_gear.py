from collections import Counter

import pytest

from tests.commands.scenes import answer, capture, fight, injury, muster, needs, unused
from tests.support import do, man, officer, refusal


def buy(item, **more):
    return do("buy", warband="Us", item=item, **more)


def gear(campaign, name):
    return [str(stack) for stack in officer(campaign, name).gear]


def hold(campaign, warband="Us"):
    return [str(stack) for stack in campaign.sheet(warband).hold]


def everything(campaign):
    sheets = map(campaign.sheet, campaign.warbands())
    stacks = [
        each for sheet in sheets for held in (sheet.hold, *(o.gear for o in sheet.officers)) for each in held
    ]
    return sum((Counter({stack.name: stack.count}) for stack in stacks), Counter())


@pytest.mark.parametrize(("face", "bought"), [(1, 0), (2, 1), (3, 2)])
def test_a_rapier_costs_6_and_d3_minus_1_are_on_offer(campaign, face, bought):
    """Rule R6."""
    muster(campaign)
    campaign.record(buy("РАПИРА", count=2, dice={"stock": face}))
    assert (everything(campaign)["rapier"], campaign.sheet("Us").gold) == (bought, 940 - 6 * bought)


@pytest.mark.parametrize(("face", "held", "gold"), [(4, [], 940), (5, ["Superior rapier"], 920)])
def test_a_superior_rapier_costs_20_and_needs_a_5(campaign, face, held, gold):
    """Rule R9."""
    muster(campaign)
    campaign.record(buy("superior rapier", officer="Cap"))
    assert (needs(campaign), campaign.sheet("Us").gold) == ([("Us", "rarity")], 940)
    campaign.record(answer(campaign, dice={"rarity": face}))
    assert (gear(campaign, "Cap"), campaign.sheet("Us").gold) == (held, gold)


def test_a_rarity_roll_stands_for_the_turn(campaign):
    muster(campaign)
    campaign.record(buy("rapier", dice={"stock": 3}))
    assert unused(campaign.record(buy("rapier", dice={"stock": 3}))) == [("stock", "roll-stands")]
    assert "leaves 0" in str(refusal(campaign, buy("rapier", dice={"stock": 3})))
    campaign.apply([do("turn"), buy("rapier", dice={"stock": 2})])
    assert hold(campaign) == ["Rapier ×3"]


def test_a_merchant_needs_no_rarity_roll_until_he_is_wounded_or_dead(campaign):
    muster(campaign, man("Doc", xp=20), nation="dutch", ability="merchant")
    campaign.record(buy("superior-rapier", count=3))
    assert (hold(campaign), campaign.owed()) == (["Superior rapier ×3"], [])
    campaign.apply([fight("Cap"), injury("Cap", 2, misses=1)])
    assert campaign.record(buy("rapier"), dry_run=True).owed[0].need == "stock"
    campaign.apply([fight(name="Bay"), fight("Cap", name="Cove"), injury("Cap", 1), buy("rapier")])
    assert (campaign.sheet("Us").captain, needs(campaign)) == ("Doc", [("Us", "stock")])


def test_an_item_that_the_book_lacks_is_a_name_and_a_price(campaign):
    muster(campaign)
    assert refusal(campaign, buy("Pistol")).field == "price"
    campaign.apply([buy("Pistol", price=4, remember=True), buy("pistol", count=2)])
    assert (hold(campaign), campaign.sheet("Us").gold) == (["Pistol ×3"], 928)


def test_price_is_not_confused_with_value(campaign):
    muster(campaign)
    campaign.record(buy("cutlass", price=7, listed=10, reason="haggled"))
    line = campaign.why("Us", "gold").lines[-1]
    assert (line.change, line.grounds) == (-7, ("The list price is 10.", "Reason: haggled"))


def test_what_cannot_be_afforded_is_refused_before_any_die_is_rolled(campaign):
    muster(campaign, gold=65)
    assert refusal(campaign, buy("rapier", roll=True)).rule == "purse"


def test_an_item_is_given_sold_and_lost_and_has_its_history(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([buy("axe", price=3, count=2, officer="Cap"), do("turn")])
    campaign.record(do("give", warband="Us", item="AXE", to="Mate"))
    assert "Cap, Mate" in str(refusal(campaign, do("lose", warband="Us", item="axe"))).replace(
        "Mate, Cap", "Cap, Mate"
    )
    campaign.record(do("sell", warband="Us", item="axe", officer="Mate", price=1))
    campaign.apply(
        [do("give", warband="Us", item="axe", to_warband="Them"), do("lose", warband="Them", item="axe")]
    )
    assert (everything(campaign), campaign.sheet("Us").gold) == (Counter(), 875)
    assert [entry.entry for entry in campaign.log(item="axe")] == [3, 5, 6, 7, 8]


def test_one_item_is_sold_once(campaign):
    muster(campaign)
    sale = do("sell", warband="Us", item="axe", price=5, override="please")
    campaign.apply([do("find", warband="Us", item="axe"), sale])
    assert "has 0" in str(refusal(campaign, sale))


@pytest.mark.parametrize(
    ("fate", "holder"),
    [
        ([fight("Mate"), injury("Mate", 1)], "Us"),
        ([do("dismiss", officer="Mate")], "Us"),
        ([capture("Mate"), do("take", officer="Mate")], "Them"),
        ([capture("Mate"), do("hang", officer="Mate")], "Them"),
        ([capture("Mate"), do("release", officer="Mate", gear="kept", luck=0)], "Them"),
    ],
)
def test_a_loss_is_no_refund_and_the_sword_is_conserved(campaign, fate, holder):
    muster(campaign, man("Mate"))
    campaign.apply([buy("sword", price=5, officer="Mate"), *fate])
    assert (campaign.sheet("Us").gold, hold(campaign, holder), everything(campaign)) == (
        875,
        ["sword"],
        {"sword": 1},
    )


def test_half_an_undo_leaves_one_sword(campaign):
    muster(campaign, man("Mate"))
    campaign.apply([buy("sword", price=5, officer="Mate"), fight("Mate"), injury("Mate", 1)])
    campaign.record(do("give", warband="Us", item="sword", to="Cap"))
    campaign.record(do("correct", entry=5, with_=[injury("Mate", 5, outcome="recovered")], reason="misread"))
    assert (gear(campaign, "Cap"), everything(campaign)) == (["sword"], {"sword": 1})


def test_a_captives_gear_is_out_of_reach_and_comes_back_with_him(campaign):
    muster(campaign, man("Mate"))
    campaign.apply(
        [buy("sword", price=5, officer="Mate"), buy("hat", price=1, officer="Mate"), capture("Mate")]
    )
    assert "has 0" in str(refusal(campaign, do("sell", warband="Us", item="sword", price=1)))
    campaign.apply([do("take", officer="Mate", item="hat"), do("release", officer="Mate", luck=0)])
    assert needs(campaign) == [("Mate", "gear")]
    campaign.record(answer(campaign, gear="returned"))
    assert (gear(campaign, "Mate"), hold(campaign, "Them")) == (["sword", "hat"], [])


def test_a_dodger_back_from_the_gallows_leaves_his_gear_behind(campaign):
    muster(campaign, man("Eel", ability="dodger"))
    campaign.record(buy("sword", price=5, officer="Eel"))
    assert unused(campaign.record(capture("Eel") | {"dice": {"capture": [1, 2]}})) == []
    campaign.record(do("hang", officer="Eel", dice={"dodger": 6}))
    assert (officer(campaign, "Eel").status, hold(campaign, "Them")) == ("fit", ["sword"])


def test_sailors_are_paid_for_and_cannot_go_below_none(campaign):
    muster(campaign)
    campaign.apply([do("sailors", warband="Us", change=4, price=5), do("sailors", warband="Us", change=-1)])
    assert (campaign.sheet("Us").sailors, campaign.sheet("Us").gold) == (3, 920)
    assert "number 3" in str(refusal(campaign, do("sailors", warband="Us", change=-4)))


def test_a_wounded_merchant_stays_off_until_the_game_that_he_misses_has_ended(campaign):
    """Reading A9."""
    muster(campaign, man("Mate"), nation="dutch", ability="merchant")
    campaign.apply([fight("Cap"), injury("Cap", 2, misses=1), fight(name="Bay", open=True)])
    assert campaign.record(buy("rapier"), dry_run=True).owed[0].need == "stock"
    campaign.record(do("result", battle="Bay"))
    assert (officer(campaign, "Cap").status, campaign.record(buy("rapier")).owed) == ("fit", ())
