import pytest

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
