"""A half-filled slip outlives whatever a phone does to the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import Thumb, fill_aftermath
from tests.support import do, officer, tortuga_commands

SEND = "#aftermath > button.primary"


@pytest.fixture
def page(serve, campaign):
    """Sea Hounds' phone, with Reed out and wounded for 2 games, and 40 gold of loot."""
    campaign.apply(tortuga_commands()[:4])
    room = serve(campaign)
    sides = [campaign.sheet("Sea Hounds"), campaign.sheet("Zeeleeuwen")]
    page = room.phone(room.keyring.add("Игрок", sides[0].id))
    out = {"Reed": {"injury": 2, "surgeon": 1, "misses": 2}}
    fill_aftermath(page, sides, winner="Zeeleeuwen", out=out, loot={"Sea Hounds": 40})
    return page


def go_and_come_back(page, campaign):
    Thumb(page).send("nav a[href='/log']")
    page.go_back()


def follow_the_news(page, campaign):
    campaign.record(do("loot", warband="Los Fieles", gold=1))
    Thumb(page).send("#moved a")


@pytest.mark.parametrize("mishap", [go_and_come_back, follow_the_news])
def test_the_slip_is_whole_after_a_mishap(page, campaign, mishap):
    gold = campaign.sheet("Sea Hounds").gold
    mishap(page, campaign)
    expect(page.get_by_role("heading", name="Zeeleeuwen")).to_be_visible()
    Thumb(page).send(SEND)
    assert (campaign.sheet("Sea Hounds").gold, officer(campaign, "Reed").misses) == (gold + 40, 2)
    assert campaign.chronicle().turns[0].battles[0].winners == ("Zeeleeuwen",)


def test_back_from_a_recorded_slip_gives_a_clean_one(page, campaign):
    Thumb(page).send(SEND)
    page.go_back()
    expect(page.locator(f'[name="{campaign.sheet("Sea Hounds").id}.loot"]')).to_have_value("")


def test_the_book_is_not_asked_about_a_result_that_the_program_may_yet_raise(page, campaign):
    reed = officer(campaign, "Reed").id
    Thumb(page).choose(f"{reed}.surgeon", "roll")
    expect(page.locator(f'[name="{reed}.misses"]')).to_be_hidden()
