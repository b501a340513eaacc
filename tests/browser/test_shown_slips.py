"""Ticking a side on After battle brings its slip, and costs the player nothing that he had."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import Thumb
from tests.support import do, found, man, officer, tortuga_commands
from tests.web.late_club import DAY, forgetful

SEND = "#aftermath .dock .primary"
HOUNDS, LIONS, FIELES = "Sea Hounds", "Zeeleeuwen", "Los Fieles"


@pytest.fixture
def room(serve, campaign):
    campaign.apply(tortuga_commands()[:4])
    return serve(campaign)


def opened(room, warband=HOUNDS, **more):
    page = room.phone(room.keyring.add("Игрок", room.id(warband)), **more)
    page.goto("/aftermath")
    return page


def loot(room, page, warband):
    return page.locator(f'[name="{room.id(warband)}.loot"]')


def chip(room, page, warband):
    return page.locator(f'[name="side"][value="{room.id(warband)}"]')


def test_a_slip_comes_in_place(room, campaign):
    page, reed = opened(room), officer(campaign, "Reed").id
    loot(room, page, HOUNDS).fill("40")
    Thumb(page).choose(f"{reed}.part", "out")
    page.evaluate("scrollTo(0, 120)")
    where = "[scrollY, history.length, location.href]"
    before = page.evaluate(where)
    chip(room, page, LIONS).tap()
    expect(loot(room, page, LIONS)).to_be_visible()
    assert page.evaluate(where) == before
    Thumb(page).choose(f"{reed}.captor", room.id(LIONS))
    gold = campaign.sheet(HOUNDS).gold
    Thumb(page).send(SEND)
    assert (campaign.sheet(HOUNDS).gold, officer(campaign, "Reed").captor) == (gold + 40, LIONS)


def test_a_slip_that_is_slow_to_come_keeps_what_is_being_typed(room):
    page, waiting = opened(room), []
    page.route("**/aftermath?draft=*", lambda route: waiting.append(route))
    with page.expect_request("**/aftermath?draft=*"):
        chip(room, page, LIONS).tap()
    loot(room, page, HOUNDS).press_sequentially("4")
    waiting[0].continue_()
    expect(loot(room, page, LIONS)).to_be_visible()
    page.keyboard.type("5")
    expect(loot(room, page, HOUNDS)).to_have_value("45")


def test_a_slip_comes_once_the_laptop_is_back(room):
    page = opened(room)
    page.context.set_offline(True)
    chip(room, page, LIONS).tap()
    expect(page.locator("#away")).to_be_visible()
    page.context.set_offline(False)
    expect(loot(room, page, LIONS)).to_be_visible()


def test_an_unticked_side_stays_until_what_was_typed_for_it_is_cleared(room, campaign):
    page, kees = opened(room), officer(campaign, "Kees").id
    chip(room, page, LIONS).tap()
    loot(room, page, LIONS).fill("9")
    Thumb(page).choose(f"{kees}.part", "out")
    Thumb(page).choose("winner", room.id(LIONS))
    chip(room, page, LIONS).tap()
    chip(room, page, FIELES).tap()
    expect(loot(room, page, FIELES)).to_be_visible()
    page.reload()
    expect(loot(room, page, LIONS)).to_have_value("9")
    Thumb(page).send(SEND)
    assert len(campaign.log()) == 4
    page.locator("[data-clears]:visible").tap()
    expect(loot(room, page, LIONS)).to_be_hidden()
    Thumb(page).send(SEND)
    assert campaign.chronicle().battles[0].sides == (HOUNDS, FIELES)


def test_a_side_that_was_ticked_by_mistake_goes_at_once(room):
    page = opened(room)
    chip(room, page, LIONS).tap()
    expect(loot(room, page, LIONS)).to_be_visible()
    chip(room, page, LIONS).tap()
    expect(loot(room, page, LIONS)).to_be_hidden()


def test_a_late_games_slip_comes_with_the_roster_of_that_day(serve, campaign):
    room = serve(forgetful(campaign))
    campaign.record(found("New", "dutch", man("Piet")))
    page = opened(room, "Them")
    with page.expect_navigation():
        Thumb(page).reach(page.locator('[name="day"]')).fill(DAY)
    chip(room, page, "Us").tap()
    expect(page.locator(f'[name="{officer(campaign, "Mate").id}.part"][value="fought"]')).to_have_count(1)
    Thumb(page).send(SEND)
    assert [battle.turn for battle in campaign.chronicle().battles if battle.name != "Reef"] == [1]


def test_a_slip_is_not_swapped_for_one_that_lacks_a_man_who_was_filled_in(room, campaign):
    page = opened(room)
    xp = page.locator(f'[name="{officer(campaign, "Pike").id}.xp"]')
    xp.fill("2")
    campaign.record(do("dismiss", officer="Pike"))
    chip(room, page, LIONS).tap()
    expect(page.locator("#show-slips")).to_be_visible()
    expect(xp).to_have_value("2")
    Thumb(page).send("#show-slips button")
    expect(page.locator(".notice.bad:visible")).to_contain_text("Pike")


def test_without_scripts_a_button_brings_the_slip(room, campaign):
    page = opened(room, java_script_enabled=False)
    loot(room, page, HOUNDS).fill("40")
    chip(room, page, LIONS).tap()
    Thumb(page).send("#show-slips button")
    expect(loot(room, page, HOUNDS)).to_have_value("40")
    expect(chip(room, page, LIONS)).to_be_in_viewport()
    Thumb(page).send(SEND)
    assert campaign.chronicle().battles[0].sides == (HOUNDS, LIONS)
