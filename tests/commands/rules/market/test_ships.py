import pytest

from ledger.model.mends import Mend
from tests.commands.scenes import answer, capture, muster, needs
from tests.support import do, man, refusal


def ship(**more):
    return do("ship", warband="Us", name="Swift", model="sloop", price=100, guns=4) | more


def fit(name, **more):
    return do("fit", warband="Us", modification=name, price=10) | more


def spent(campaign, *commands):
    before = campaign.sheet("Us").gold
    campaign.apply(commands)
    return before - campaign.sheet("Us").gold


def test_a_naval_officer_skips_rarity_and_the_gun_surcharge(campaign):
    muster(campaign, ability="naval-officer")
    assert spent(campaign, ship(rarity="6+", extra_guns=3, modifications=["nets"])) == 100
    assert spent(campaign, fit("keel", rarity="6+")) == 10
    assert list(map(str, campaign.sheet("Us").ships)) == ["Swift: sloop, 7 guns, nets, keel"]


def test_a_captive_naval_officer_rolls_and_pays_like_anyone(campaign):
    muster(campaign, ability="naval-officer")
    assert spent(campaign, capture("Cap"), ship(rarity="5+", extra_guns=3, gun_price=5)) == 0
    assert spent(campaign, answer(campaign, dice={"rarity": 5})) == 115


def test_a_merchant_still_rolls_for_ships_and_modifications(campaign):
    muster(campaign, nation="dutch", ability="merchant")
    campaign.apply([ship(rarity="5+", starting=True), fit("keel", rarity="4+")])
    assert needs(campaign) == [("Us", "rarity")]
    assert "waits for a roll" in str(refusal(campaign, do("scrap", warband="Us")))


def test_a_ships_capacity_holds_even_for_a_naval_officer(campaign):
    """Reading A35."""
    muster(campaign, ability="naval-officer")
    campaign.record(do("remember", figures={"ships.sloop.most_guns": 6}))
    assert refusal(campaign, ship(extra_guns=3)).rule == "A35"
    assert spent(campaign, ship(), do("guns", warband="Us", change=2, price=5)) == 110
    assert refusal(campaign, do("guns", warband="Us", change=1, price=5)).rule == "A35"


@pytest.mark.parametrize(
    ("name", "cost"), [("nets", 0), ("roomy hold", 10), ("Усиленный корпус", 10), ("reinforced-armament", 10)]
)
def test_a_carpenter_fits_and_removes_free_but_for_three_modifications(campaign, name, cost):
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.record(ship())
    assert (spent(campaign, fit(name)), spent(campaign, fit(name, remove=True))) == (cost, cost)
    assert campaign.sheet("Us").ships[0].modifications == ()


def test_a_captive_carpenter_fits_nothing_free(campaign):
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.apply([ship(), do("fit", warband="Us", modification="nets")])
    assert spent(campaign, capture("Chips"), fit("keel")) == 10


def test_a_prize_changes_hands_with_its_fittings_and_can_be_given_back(campaign):
    muster(campaign)
    campaign.apply([ship(), fit("nets"), do("prize", warband="Them", from_="Us")])
    assert list(map(str, campaign.sheet("Them").ships)) == ["Swift: sloop, 4 guns, nets, a prize from Us"]
    campaign.record(do("deal", warband="Them", other="Us", ships=["swift"]))
    assert needs(campaign) == [("Us", "ship_luck")]
    campaign.record(answer(campaign, ship_luck=2))
    assert (len(campaign.sheet("Us").ships), campaign.sheet("Them").ships, campaign.sheet("Them").luck) == (
        1,
        (),
        5,
    )


@pytest.mark.parametrize(("face", "fitted"), [(4, ()), (5, ("keel",))])
def test_a_carpenter_rolls_for_rarity_where_the_book_has_no_price(campaign, face, fitted):
    """Reading A35."""
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.apply([ship(), do("remember", figures={"modifications.keel.rarity": "5+"})])
    campaign.record(do("fit", warband="Us", modification="keel", dice={"rarity": face}))
    assert campaign.sheet("Us").ships[0].modifications == fitted


def test_a_ship_taken_back_is_no_prize(campaign):
    muster(campaign)
    campaign.record(do("ship", warband="Us", name="Swift", model="sloop", price=10, guns=2))
    campaign.apply([do("prize", warband="Them", from_="Us"), do("prize", warband="Us", from_="Them")])
    assert [ship.taken_from for ship in campaign.sheet("Us").ships] == [None]


YARD = {
    "modifications.nets.price": 7,
    "modifications.keel.price": 30,
    "modifications.keel.rarity": "5+",
    "modifications.figurehead.price": 11,
    "modifications.figurehead.rarity": "2+",
    "modifications.roomy-hold.price": 40,
}


def yard(campaign, **crew):
    muster(campaign, **crew)
    campaign.record(do("remember", figures=YARD))


def aboard(campaign):
    return campaign.sheet("Us").ships[0].modifications


def test_ordered_modifications_are_charged_and_those_of_its_class_are_not(campaign):
    yard(campaign)
    assert spent(campaign, ship(modifications=["Nets", "oars"], built_in=["keel"])) == 100 + 7
    assert aboard(campaign) == ("keel", "oars", "Nets")
    told = " ".join(campaign.log()[-1].lines)
    assert "Included in its price: keel, oars." in told
    assert "Fitted to Swift: Nets." in told


@pytest.mark.parametrize(("face", "cost", "fitted"), [(4, 0, ()), (5, 30, ("keel",))])
def test_a_rare_modification_has_its_own_roll_after_the_ships(campaign, face, cost, fitted):
    yard(campaign)
    assert spent(campaign, ship(rarity="3+", modifications=["keel"])) == 0
    assert spent(campaign, answer(campaign, dice={"rarity": 6})) == 100
    assert "keel" in campaign.owed()[0].prompt
    assert spent(campaign, answer(campaign, dice={"rarity": face})) == cost
    assert aboard(campaign) == fitted


def test_a_ship_that_is_not_on_offer_costs_no_modification(campaign):
    yard(campaign)
    assert spent(campaign, ship(rarity="3+", modifications=["nets", "keel"], dice={"rarity": 2})) == 0
    assert needs(campaign) == []


def test_the_whole_order_must_be_affordable_before_a_die_is_thrown(campaign):
    yard(campaign)
    order = ship(price=campaign.sheet("Us").gold - 6, rarity="3+", modifications=["nets"])
    assert refusal(campaign, order).waivable


def test_the_programs_dice_for_an_order_survive_a_correction(campaign):
    yard(campaign)
    loot = campaign.record(do("loot", warband="Us", gold=5)).entry
    receipt = campaign.record(ship(modifications=["nets", "keel", "figurehead"], roll=True))
    assert len(receipt.dice) == 2
    before = aboard(campaign)
    fix = do("correct", entry=loot, with_=[do("loot", warband="Us", gold=6)], reason="a slip")
    assert [each.entry for each in campaign.record(fix).preview.changed] == [loot]
    assert aboard(campaign) == before


def test_an_order_typed_before_the_mend_keeps_its_price_through_a_correction(campaign, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr("commands.engine.entry_writer.COMMAND_VERSION", Mend.NOTHING_UNSEEN - 1)
        yard(campaign)
        loot = campaign.record(do("loot", warband="Us", gold=5)).entry
        assert spent(campaign, ship(model="Brig", modifications=["keel"], remember=True)) == 100
    fix = do("correct", entry=loot, with_=[do("loot", warband="Us", gold=6)], reason="a slip")
    assert (spent(campaign, fix), aboard(campaign)) == (-1, ("keel",))


def test_a_naval_officer_pays_for_modifications_without_a_roll(campaign):
    yard(campaign, ability="naval-officer")
    assert spent(campaign, ship(modifications=["keel"])) == 100 + 30


def test_a_carpenter_fits_an_order_free_but_for_the_heavy_work(campaign):
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.record(do("remember", figures=YARD))
    assert spent(campaign, ship(modifications=["nets", "Roomy hold"])) == 100 + 40


def test_a_rare_modification_without_a_price_is_not_given_away(campaign):
    muster(campaign)
    campaign.record(do("remember", figures={"modifications.keel.rarity": "5+"}))
    assert "no price" in str(refusal(campaign, ship(modifications=["keel"])))
