from playwright.sync_api import expect

from tests.browser.steps import Thumb
from tests.commands.scenes import muster
from tests.support import do

RECORD = "#aftermath button.primary"


def slip(serve, campaign):
    muster(campaign)
    campaign.record(do("sailors", warband="Us", change=8, price=0))
    room = serve(campaign)
    page = room.phone(room.keyring.add("Игрок", room.id("Us")))
    page.goto("/aftermath")
    return page, Thumb(page), room.id("Us"), room.id("Them")


def test_the_gold_of_a_compensation_is_asked_only_once_it_is_ticked(serve, campaign):
    page, thumb, us, them = slip(serve, campaign)
    gold = campaign.sheet("Them").gold
    thumb.choose(f"{us}.surrender", them)
    expect(page.locator(f'[name="{us}.{them}.paid"]')).to_be_hidden()
    thumb.choose(f"{us}.compensated.{them}", "on")
    thumb.type(f"{us}.{them}.paid", 12)
    thumb.type(f"{us}.sailors", 2)
    thumb.send(RECORD)
    assert (campaign.sheet("Them").gold, campaign.sheet("Us").sailors) == (gold + 12, 6)
    assert campaign.chronicle().battles[0].winners == ("Them",)


def test_a_solo_game_offers_no_surrender(serve, campaign):
    page, thumb, us, them = slip(serve, campaign)
    thumb.reach(page.locator(f'[name="side"][value="{them}"]')).uncheck()
    thumb.choose("solo", "on")
    expect(page.locator(f'[name="{us}.surrender"]')).to_be_hidden()
    thumb.choose("draw", "on")
    thumb.send(RECORD)
    (battle,) = campaign.chronicle().battles
    assert (battle.sides, battle.draw) == (("Us",), True)
