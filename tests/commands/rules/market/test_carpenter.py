import pytest

from keelbook import MissingField
from tests.commands.rules.market.test_ships import fit, ship, spent
from tests.commands.scenes import muster
from tests.support import do, man, refusal


@pytest.fixture
def yard(campaign):
    muster(campaign, man("Chips", ability="carpenter"))
    campaign.record(ship())
    return campaign


def test_a_ship_with_free_work_is_sold_and_the_receipt_says_so(yard):
    yard.apply([fit("nets"), fit("roomy hold")])
    before, receipt = yard.sheet("Us").gold, yard.record(do("scrap", warband="Us", price=90))
    assert (yard.sheet("Us").gold - before, receipt.irregular) == (90, False)
    assert "It goes with work that the Carpenter did free: nets." in receipt.lines


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("усил. корпус", "reinforced-hull"),
        ("вместительные трюмы", "roomy-hold"),
        ("Корпус усиленный", "reinforced-hull"),
        ("усиление вооружения", "reinforced-armament"),
        ("reinforsed hul", "reinforced-hull"),
        ("hull reinforcement", "reinforced-hull"),
        ("roomyhold", "roomy-hold"),
    ],
)
def test_a_name_like_an_excepted_one_is_asked_about_and_then_paid_for(yard, typed, meant):
    asked = refusal(yard, fit(typed))
    assert (type(asked), asked.field, typed in asked.plain) == (MissingField, "work", True)
    assert spent(yard, fit(typed, work="excepted")) == 10
    assert yard.sheet("Us").ships[0].modifications == (meant,)
    assert refusal(yard, fit(typed, remove=True)).field == "work"
    assert spent(yard, fit(typed, remove=True, work="excepted")) == 10


def test_a_namesake_that_is_another_modification_is_free(yard):
    assert spent(yard, fit("reinforced hull ladder", work="ordinary")) == 0
    assert yard.sheet("Us").ships[0].modifications == ("reinforced hull ladder",)


def test_the_books_price_is_found_under_either_name(yard):
    prices = {"modifications.roomy-hold.price": 30, "modifications.усил. корпус.price": 45}
    yard.record(do("remember", figures=prices))
    for name, price in [("вместительные трюмы", 30), ("усил. корпус", 45)]:
        assert spent(yard, do("fit", warband="Us", modification=name, work="excepted")) == price


@pytest.mark.parametrize("name", ["copper hull", "reinforced rigging", "усиленный такелаж", "медная обшивка"])
def test_one_word_in_common_raises_no_question(yard, name):
    assert spent(yard, fit(name)) == 0


def test_without_a_carpenter_nothing_is_asked(campaign):
    muster(campaign)
    campaign.record(ship())
    assert spent(campaign, fit("усил. корпус")) == 10
