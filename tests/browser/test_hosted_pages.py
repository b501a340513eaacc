"""The host's own pages in a browser, behind Caddy."""

import shutil
from datetime import timedelta
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from tests.browser import test_through_caddy
from tests.browser.steps import Thumb
from tests.browser.test_through_caddy import new_link

host, phone = test_through_caddy.host, test_through_caddy.phone


@pytest.fixture
def desk(host, phone):
    return phone(host.new_operator_link())


def upload(desk, campaign):
    """Returns the referee's link, and the campaign's address."""
    desk.goto(desk.url.partition("/c/")[0])
    desk.set_input_files('#upload [name="file"]', campaign.path)
    link = new_link(desk, 'button[value="upload"]')
    return link, link.partition("in/")[0]


def test_reload_and_back_neither_show_a_link_again_nor_spoil_it(host, desk, phone, tortuga):
    link, home = upload(desk, tortuga)
    desk.reload()
    expect(desk.locator("#shown-before")).to_be_visible()
    assert len(list(host.folder.glob("*.keelbook"))) == 1

    referee = phone(link)
    referee.goto(f"{home}links")
    referee.fill('#invite [name="name"]', "Olga")
    olga = new_link(referee, 'button[value="invite"]')
    referee.goto(f"{home}log")
    referee.go_back()
    expect(referee.locator("#shown-before")).to_be_visible()
    assert olga not in referee.content()
    expect(phone(olga).locator(".who")).to_have_text("Olga")


def test_one_browser_keeps_two_campaigns_drafts_and_checkpoints_apart(desk, phone, tortuga):
    (first, one), (second, two) = upload(desk, tortuga), upload(desk, tortuga)
    page = phone(first)
    page.goto(f"{one}name")
    page.fill('#title [name="name"]', "A draft")
    page.goto(second)
    page.goto(f"{two}name")
    expect(page.locator('#title [name="name"]')).not_to_have_value("A draft")
    page.fill('#title [name="name"]', "The other club")
    Thumb(page).send("#title button.primary")
    expect(page.locator(".brand")).to_have_text("The other club")
    page.wait_for_load_state()
    for _look in range(100):  # The old checkpoint goes once the server has vouched for the new one.
        if not page.evaluate("code => localStorage.getItem(MEMORY).includes(code)", tortuga.checkpoint()):
            break
        page.wait_for_timeout(200)

    page.goto(f"{one}name")
    expect(page.locator('#title [name="name"]')).to_have_value("A draft")
    memories = page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('witness'))")
    assert sorted(tortuga.checkpoint() in kept for _key, kept in memories) == [False, True]
    expect(page.locator("#warnings")).to_be_empty()


def test_a_phone_whose_link_is_gone_is_told_so_and_does_not_wait(desk, phone, tortuga):
    link, home = upload(desk, tortuga)
    page = phone(link)
    page.goto(f"{home}name")
    desk.reload()
    new_link(desk, 'button[value="referee"]')
    expect(page.locator("#away")).to_contain_text("can no longer read")
    page.fill('#title [name="name"]', "Too late")
    Thumb(page).send("#title button.primary")
    expect(page.locator("main")).to_contain_text("ask for a new one")


def test_a_club_of_any_name_keeps_the_time_of_its_referee_s_phone(host, browser, tortuga):
    path = shutil.copy(tortuga.path, host.folder / "Тортуга (1) #2.keelbook")
    options = {
        "has_touch": True,
        "timezone_id": "Asia/Kolkata",
        "locale": "en-GB",
        "ignore_https_errors": True,
    }
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(f"{host.new_operator_link()}/c/{quote(path.stem)}")
        link = new_link(page, 'button[value="referee"]')
        page.goto(link)
        page.goto(link.partition("/in/")[0])
        page.goto(f"{page.url}do/note")
        page.fill('#command [name="text"]', "Fog")
        page.fill('#command [name="warband"]', "Sea Hounds")
        page.locator("#command button").last.click()
        expect(page.locator(".notice.good")).to_contain_text("Recorded.")
    with Campaign(path) as campaign:
        assert campaign.log()[-1].recorded.utcoffset() == timedelta(hours=5, minutes=30)


def test_an_upload_far_above_the_limit_is_refused_in_words(host, desk, tmp_path):
    (large := tmp_path / "large.keelbook").write_bytes(bytes(60 * 2**20))
    desk.set_input_files('#upload [name="file"]', large)
    desk.click('button[value="upload"]')
    expect(desk.locator("main")).to_contain_text("This page takes at most 45 MB", timeout=30_000)
