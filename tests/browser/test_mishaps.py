"""Lost replies, closed tabs and a laptop that goes away. Nothing typed is lost, and nothing records twice."""

import threading
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect
from waitress import create_server

from keelbook.web import create_app
from keelbook.web.keyring import Keyring
from tests.browser.between_games import unfold
from tests.browser.steps import Thumb, draft_warband, fill_aftermath
from tests.support import do, found, man

LOOT = "/do/loot?warband=Gulls"
SEND = "#command button.primary"


@pytest.fixture
def room(serve, campaign):
    campaign.apply(
        [
            found("Gulls", "english", man("Marsh", price=50), man("Pike", price=50), gold=300),
            found("Larks", "french", man("Lisle", price=50), gold=250),
        ]
    )
    return serve(campaign)


@pytest.fixture
def page(room):
    """The referee's phone, with 7 gold of loot typed for Gulls, who have 200."""
    page = room.phone(room.keyring.referee, locale="en-GB")
    type_loot(page, 7)
    return page


def type_loot(page, amount):
    page.goto(LOOT)
    page.fill("[name=gold]", str(amount))


def gold(room):
    return room.campaign.sheet("Gulls").gold


def note(page, kind):
    return page.locator(f"[data-note={kind}]")


def in_a_new_tab(page, path):
    fresh = page.context.new_page()
    page.close()
    fresh.goto(path)
    return fresh


def lose_the_reply(page, *, delivered=True):
    def cut(route):
        if delivered:
            cookies = page.context.cookies()
            route.fetch(max_redirects=0)
            page.context.clear_cookies()  # Those of the reply are lost with it.
            page.context.add_cookies(cookies)
        route.abort()

    page.route("**/do/loot*", cut, times=1)
    with page.expect_event("requestfailed"):
        page.click(SEND)


def stop(room):
    server, stopped = room.server, threading.Event()
    server.trigger.pull_trigger(lambda: (server.asyncore.close_all(server._map), stopped.set()))
    server.task_dispatcher.shutdown()
    assert stopped.wait(30)


def restart(room, folder):
    app = create_app(room.campaign, Keyring("test", folder / "config"))
    room.server = create_server(app, host="127.0.0.1", port=room.server.effective_port)
    threading.Thread(target=room.server.run, daemon=True).start()


def test_after_a_lost_reply_the_page_says_what_was_recorded_and_records_the_next(room, page):
    lose_the_reply(page)
    page = in_a_new_tab(page, LOOT)
    expect(note(page, "recorded")).to_contain_text("receives 7 gold")
    expect(note(page, "draft")).to_have_count(0)
    expect(page.locator("[name=gold]")).to_have_value("")
    page.fill("[name=gold]", "30")
    Thumb(page).send(SEND)
    assert gold(room) == 237


def test_a_form_that_never_arrived_comes_back_as_a_draft(room, page):
    lose_the_reply(page, delivered=False)
    page = in_a_new_tab(page, LOOT)
    expect(note(page, "draft")).to_be_visible()
    Thumb(page).send(SEND)
    assert gold(room) == 207


def test_a_draft_outlives_its_tab_for_its_own_link_and_until_it_is_recorded(room, page):
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert not any(
        each in kept for each in (room.keyring.referee.token, page.input_value("[name=csrf_token]"))
    )
    other = page.context.browser.new_context(storage_state=page.context.storage_state(), base_url=room.url)
    room.contexts.append(other)
    other.clear_cookies()
    borrowed = other.new_page()
    borrowed.goto(f"/in/{room.keyring.add('Ann', room.id('Gulls')).token}")
    borrowed.goto(LOOT)
    expect(borrowed.locator("[name=gold]")).to_have_value("")

    page = in_a_new_tab(page, LOOT)
    expect(note(page, "draft")).to_be_visible()
    Thumb(page).send(SEND)
    page.goto(LOOT)
    assert (gold(room), page.input_value("[name=gold]"), page.locator("[data-note]").count()) == (207, "", 0)


def test_a_form_waits_for_the_laptop_and_is_recorded_once_after_a_restart(room, page, tmp_path):
    stop(room)
    expect(page.locator("#away")).to_be_visible()
    page.click(SEND)
    expect(note(page, "waiting")).to_be_in_viewport()
    page.click(SEND)
    restart(room, tmp_path)
    expect(page.locator(".notice.good")).to_contain_text("receives 7 gold")
    assert gold(room) == 207


def leave_it_unsent(room, page, folder, hours, button=SEND):
    """Sends the form while the laptop is away, closes the tab, and opens the front page later."""
    stop(room)
    page.click(button)
    expect(note(page, "waiting")).to_be_visible()
    later = page.context.new_page()
    page.close()
    restart(room, folder)
    later.clock.set_fixed_time(datetime.now() + timedelta(hours=hours))
    later.goto("/")
    return later


@pytest.mark.parametrize("hours", [0, 13])
def test_the_front_page_holds_an_unsent_slip_until_it_is_sent(room, tmp_path, hours):
    page = room.phone(room.keyring.referee, locale="en-GB")
    sides = [room.campaign.sheet(name) for name in ("Gulls", "Larks")]
    fill_aftermath(page, sides, winner="Larks", out={}, loot={"Gulls": 40})
    later = leave_it_unsent(room, page, tmp_path, hours, "#aftermath .dock .primary")
    later.goto("/log")
    Thumb(later).send("nav a[href='/']")
    Thumb(later).send("#unsent a")
    expect(later.locator(f'[name="{sides[0].id}.loot"]')).to_have_value("40")
    Thumb(later).send("#aftermath .dock .primary")
    assert gold(room) == 240
    later.goto("/")
    expect(later.locator("#unsent")).to_be_hidden()


def test_an_unsent_form_stays_on_the_front_page_until_it_is_thrown_away(room, page, tmp_path):
    page = leave_it_unsent(room, page, tmp_path, hours=100)
    for sure in (False, True):
        expect(page.locator("#unsent li")).to_have_count(1)
        page.once("dialog", lambda asked, sure=sure: asked.accept() if sure else asked.dismiss())
        page.click("#unsent button")
        page.reload()
    expect(page.locator("#unsent")).to_be_hidden()
    page.goto(LOOT)
    expect(page.locator("[name=gold]")).to_have_value("")
    assert gold(room) == 200


def test_a_form_that_nobody_tried_to_send_is_not_held(room, page):
    page.goto("/")
    expect(page.locator("#unsent")).to_be_attached()
    expect(page.locator("#unsent")).to_be_hidden()


def test_a_form_waits_while_the_server_is_too_busy_and_then_sends_itself(room, page):
    page.route("**/sent?*", lambda route: route.fulfill(status=429))
    page.click(SEND)
    expect(note(page, "waiting")).to_be_visible()
    assert gold(room) == 200
    page.unroute("**/sent?*")
    expect(page.locator(".notice.good")).to_contain_text("receives 7 gold")
    assert gold(room) == 207


def test_a_change_calls_off_a_waiting_form_and_news_makes_it_stale(room, page, tmp_path):
    stop(room)
    page.click(SEND)
    expect(note(page, "waiting")).to_be_visible()
    page.fill("[name=gold]", "30")
    expect(note(page, "unsent")).to_be_visible()
    expect(note(page, "waiting")).to_have_count(0)
    page.click(SEND)
    room.campaign.record(do("loot", warband="Gulls", gold=100))
    restart(room, tmp_path)
    expect(page.locator("#problem")).to_contain_text("receives 100 gold")
    assert gold(room) == 300
    Thumb(page).send(SEND)
    assert gold(room) == 330


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_ransom_changed_after_its_preview_must_be_previewed_again(room, reloaded):
    room.campaign.record(do("capture", officer="Pike", captor="Larks"))
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto(f"/w/{room.id('Gulls')}/prisoners")
    form = unfold(page, f"deal-{room.id('Larks')}")
    form.locator("[name=luck]").fill("0")
    form.locator("[name=ransom]").fill("25")
    Thumb(page).send("[id^=deal-] button[value=preview]")
    expect(form.locator("[data-preview]")).to_contain_text("25")
    form.locator("[name=ransom]").fill("40")
    if reloaded:
        page.reload()
    expect(form.locator("[name=ransom]")).to_have_value("40")
    expect(form.get_by_role("button", name="Record", exact=True)).to_have_count(0)
    Thumb(page).send("[id^=deal-] button[value=preview]")
    expect(form.locator("[data-preview]")).to_contain_text("40")
    Thumb(page).send("[data-preview] button")
    assert gold(room) == 160


def test_three_founding_officers_outlive_a_change_of_language_and_their_tab(room):
    page = room.phone(room.keyring.referee)
    crew = [man("Анна", ability="aristocrat"), man("Реми", "novice"), man("Жан", "novice")]
    draft_warband(page, "Сойки", "french", crew, gold=400, luck=3)
    page.click("a[hreflang=en]")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator('[name="3.name"]')).to_have_value("Жан")
    page = in_a_new_tab(page, "/found")
    expect(page.locator('[name="1.ability"]:checked')).to_have_value("aristocrat")
    expect(note(page, "draft").locator("strong")).to_be_hidden()
    Thumb(page).send('button[value="found"]')
    founded = [(each.name, each.ability) for each in room.campaign.sheet("Сойки").officers]
    assert founded == [("Анна", "aristocrat"), ("Реми", None), ("Жан", None)]


def test_a_players_card_keeps_its_own_draft_when_the_cards_change_places(room):
    ann, *_ = [room.keyring.add(name) for name in ("Ann", "Bob", "Cid")]
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/links")
    choices = page.locator("form[id^=player-] select")
    choices.nth(0).select_option(label="Gulls")
    Thumb(page).send("#player-1 button[value=bind]")
    expect(note(page, "draft")).to_have_count(0)
    choices.nth(1).select_option(label="Larks")
    room.keyring.revoke(ann)
    page.reload()
    assert [each.input_value() for each in choices.all()] == [room.id("Larks"), ""]


def test_a_form_is_sent_where_storage_is_forbidden(room):
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})")
    type_loot(page, 7)
    Thumb(page).send(SEND)
    assert gold(room) == 207
