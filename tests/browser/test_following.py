"""An open page follows what others record, and never gets in the way of the thumb."""

import pytest
from playwright.sync_api import expect

from tests.support import do, found, man

POLL = 4_000


@pytest.fixture
def page(serve, campaign):
    """The referee's phone on a sheet with 150 gold. Its clock moves only when the test moves it."""
    campaign.apply([found("Чайки", "english", man("Марш", price=50), gold=200)])
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(f"/w/{room.id('Чайки')}")
    return page


def gold(page):
    return page.locator(".stats .figure").first


def loot(campaign, amount):
    campaign.record(do("loot", warband="Чайки", gold=amount))


def hold(page, path):
    """Requests for the path wait in the list returned, as on slow Wi-Fi."""
    held = []
    page.route(f"**{path}", lambda route: held.append(route))
    return held


def until(page, condition):
    for _ in range(3_000):
        if condition():
            return
        page.wait_for_timeout(10)
    pytest.fail("The browser never sent the request.")


def test_a_sheet_follows_every_entry_without_leaving_the_page(page, campaign):
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    for amount, total in ((10, "160"), (5, "165")):
        loot(campaign, amount)
        page.clock.run_for(POLL)
        expect(gold(page)).to_have_text(total)
    assert loads == []


def test_news_does_not_cancel_a_link_that_is_still_loading(page, campaign):
    polls, taps, sheet, asked = hold(page, "/checkpoint"), hold(page, "/battles"), page.url, []
    page.on("request", lambda request: asked.append(request.url))
    loot(campaign, 10)
    page.clock.run_for(POLL)
    page.locator("nav a[href='/battles']").click(no_wait_after=True)
    until(page, lambda: polls and taps)

    polls[0].continue_()
    until(page, lambda: sheet in asked)
    taps[0].continue_()
    page.wait_for_url("**/battles")
    expect(page.locator(".tabs [aria-current]")).to_have_attribute("href", "/battles")


def test_a_form_is_told_of_news_and_keeps_its_text_and_its_place(page, campaign):
    page.goto("/do/adjust")
    reason = page.locator("[name=reason]")
    reason.fill("ром")
    place = reason.bounding_box()
    loot(campaign, 10)
    page.clock.run_for(POLL)
    expect(page.locator("#moved a")).to_be_in_viewport(ratio=1)
    assert (reason.input_value(), reason.bounding_box()) == ("ром", place)


def test_what_is_opened_while_news_is_on_its_way_stays_open(page, campaign):
    news = hold(page, page.url.rpartition("/w")[2])
    loot(campaign, 10)
    page.clock.run_for(POLL)
    until(page, lambda: news)
    page.locator("summary").first.tap()
    news[0].continue_()
    expect(page.locator("#moved")).to_be_visible()
    expect(page.locator("details[open]")).to_be_visible()


def test_a_page_catches_up_when_the_wifi_comes_back(page, campaign):
    loot(campaign, 10)
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.clock.run_for(POLL)
    page.context.set_offline(False)
    page.clock.run_for(POLL)
    expect(gold(page)).to_have_text("160")
