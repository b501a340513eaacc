"""A name in the club's book stays as it was typed."""

import pytest

from exports.terminal.book_toml import book_as_text, book_as_toml
from keelbook import Campaign
from tests.support import do, found, man


@pytest.mark.parametrize(
    "figures",
    [
        '{"Nations.East Danes.Text": "Cold"}',
        '{"nations": {"East Danes": {"TEXT": "Cold"}}}',
        '[{"nations.East Danes.text": "Cold"}]',
    ],
)
def test_a_script_keeps_the_spelling_of_a_house_nation(campaign, figures):
    campaign.apply_script(f'{{"Do": "remember", "Figures": {figures}}}')
    assert campaign.book().figures == {"nations.East Danes.text": "Cold"}


def test_a_ships_class_keeps_its_spelling_and_is_found_by_any(campaign):
    campaign.record(found("Us", "dutch", man("Cap")))
    (receipt,) = campaign.apply_script('{"do": "remember", "figures": {"ships.East Indiaman.price": 300}}')
    assert "(East Indiaman) = 300" in receipt.lines[0]
    campaign.record(do("remember", figures=["ships.east indiaman.guns=20"]))
    assert "ships.East Indiaman.guns = 20" in book_as_text(campaign.book())
    gold = campaign.sheet("Us").gold
    campaign.record(do("ship", warband="Us", name="Swift", model="EAST INDIAMAN"))
    assert campaign.sheet("Us").gold == gold - 300


def test_the_spelling_goes_through_the_books_file(campaign, tmp_path):
    campaign.record(do("remember", figures=["ships.Brig.price=90", "items.Пороховой Рог.price=4"]))
    with Campaign.create(tmp_path / "other.keelbook") as other:
        other.load_book(book_as_toml(campaign.book()))
        assert other.book().spellings == {"ships.brig": "Brig", "items.пороховой рог": "Пороховой Рог"}


def test_a_name_can_be_respelt_and_forgotten_in_any_case(campaign):
    campaign.record(do("remember", figures=["ships.brig.price=90"]))
    campaign.record(do("remember", figures=["ships.Brig.price=90", "prices.gun=5"]))
    assert campaign.book().spellings == {"ships.brig": "Brig"}
    campaign.record(do("remember", forget=["ships.BRIG.price"]))
    assert campaign.book().figures == {"prices.gun": 5}


def test_a_purchase_remembers_the_name_as_it_was_typed(campaign):
    campaign.record(found("Us", "dutch", man("Cap")))
    receipt = campaign.record(
        do("ship", warband="Us", name="Swift", model="Brig", price=9, guns=4, remember=True)
    )
    assert "What the ship costs (Brig) = 9." in " ".join(receipt.lines)
    campaign.record(do("buy", warband="Us", item="Jacob's Staff", price=2, remember=True))
    campaign.record(do("buy", warband="Us", item="Rapier", price=2, rarity="common", remember=True))
    assert campaign.book().spellings == {"ships.brig": "Brig", "items.jacob's staff": "Jacob's Staff"}
