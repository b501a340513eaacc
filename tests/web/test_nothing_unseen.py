"""Nothing enters the book, and nobody dies, from a form that did not show what was at stake."""

import pytest

from tests.support import do, found, man
from tests.web.phones import Room


@pytest.fixture
def club(campaign, tmp_path):
    crew = man("Pike", ability="surgeon"), man("Reed", ability="dodger"), man("Finn", ability="recruiter")
    campaign.apply(
        [
            found("Hounds", "french", man("Hale"), *crew),
            found("Lions", "dutch", man("Wit"), man("Kees")),
        ]
    )
    return Room(campaign, tmp_path)


def shop(club, phone=None):
    return (phone or club.player("Hounds")).open(f"/w/{club.id('Hounds')}/shop")


@pytest.mark.parametrize(
    "terms",
    [
        {"price": "1", "rarity": "common", "remember": "on"},
        {"price": "19", "remember": "on"},
        {"rarity": "2+"},
    ],
)
def test_a_player_cannot_depart_from_the_supplement(club, terms):
    before = club.campaign.checkpoint()
    page = shop(club).send("buy", terms, item="Superior rapier")
    assert (page.status, club.campaign.checkpoint()) == (403, before)
    assert "Only the referee may depart from the supplement" in page.text


def test_the_referee_makes_the_house_rule_and_a_player_may_then_repeat_it(club):
    terms = {"item": "Superior rapier", "price": "1", "rarity": "common", "remember": "on"}
    shop(club, club.referee()).send("buy", terms)
    assert club.campaign.book().figures["items.superior-rapier.price"] == 1
    gold = club.campaign.sheet("Hounds").gold
    shop(club).send("buy", terms)
    assert club.campaign.sheet("Hounds").gold == gold - 1


def test_a_player_still_fills_a_blank_from_the_base_rulebook(club):
    shop(club).send("buy", other_item="spyglass", price="9", remember="on")
    assert club.campaign.book().figures == {"items.spyglass.price": 9}


def test_buying_minus_two_sailors_is_refused(club):
    club.campaign.record(do("sailors", warband="Hounds", change=5, price=1))
    page = shop(club).send("sailors", sign="plus", change="-2")
    assert (page.status, club.campaign.sheet("Hounds").sailors) == (422, 5)
    page.send("sailors", sign="minus")
    assert club.campaign.sheet("Hounds").sailors == 3


def test_the_shop_tells_ordered_modifications_from_those_of_the_class(club):
    club.campaign.record(do("remember", figures=["modifications.nets.price=7", "modifications.oars.price=9"]))
    gold = club.campaign.sheet("Hounds").gold
    ship = {"name": "Swift", "model": "Brig", "guns": "4", "price": "50"}
    shop(club).send("ship", ship, modifications="nets", built_in="oars")
    assert club.campaign.sheet("Hounds").gold == gold - 50 - 7
