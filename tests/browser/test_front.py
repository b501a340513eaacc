"""The frame of every page, coming in by a link, and the referee's cards."""

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from keelbook.demo import demo_commands
from tests.browser.steps import Thumb
from tests.support import do

LINES_OF = """cell => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return new Set([...range.getClientRects()].map((box) => box.top)).size;
}"""


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_home_shows_the_warband_at_once_and_its_past_in_two_taps(serve, tmp_path, locale):
    room = serve(Campaign.create(tmp_path / "demo.keelbook", demo_commands()))
    page = room.phone(room.keyring.add("Anna", room.id("Storm Gulls")), locale=locale)
    page.set_viewport_size({"width": 390, "height": 844})
    bar = page.locator(".tabs").bounding_box()["y"]
    for wanted in (".stats", "#to-do", "#officers > :nth-child(4)"):
        box = page.locator(wanted).bounding_box()
        assert box["y"] + box["height"] <= bar, wanted
    thumb = Thumb(page)
    thumb.send('a[href$="/past"]')
    thumb.send('#points a[href*="turn"] >> nth=-1')
    gold = str(room.campaign.sheet("Storm Gulls", "turn:1").gold)
    expect(page.locator(".stats .figure").first).to_have_text(gold)
    thumb.send('.stats a[href*="gold"]')
    expect(page.locator("h1")).to_contain_text(gold)
    assert thumb.taps == 3


def test_a_figure_of_the_book_stays_on_one_line(serve, campaign):
    campaign.record(do("remember", figures={"prices.gun": 123456}))
    page = serve(campaign).phone()
    page.goto("/book?part=prices")
    assert page.get_by_text("123456").evaluate(LINES_OF) == 1


def test_large_text_hides_neither_the_reload_link_nor_a_tab(serve, campaign):
    campaign.record(do("title", name="Карибское море, очень долгий сезон"))
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate("document.getElementById('moved').hidden = false")
    expect(page.locator("#moved a")).to_be_in_viewport(ratio=1)
    assert (
        page.locator(".tabs a").evaluate_all("tabs => tabs.filter(a => a.scrollWidth > a.clientWidth)") == []
    )


def test_the_front_page_has_two_columns_on_a_laptop(serve, tortuga):
    page = serve(tortuga).phone(width=1280)
    left, right = (each.bounding_box() for each in page.locator(".columns > section").all())
    assert (left["y"] == right["y"], right["x"] + right["width"] > 1200) == (True, True)


def test_a_player_stays_himself_when_the_address_is_opened_in_another_browser(serve, tortuga):
    room = serve(tortuga)
    scanner, safari = room.phone(room.keyring.add("Оля", room.id("Sea Hounds"))), room.phone()
    safari.goto(scanner.url)
    expect(safari.locator(".who")).to_have_text("Оля")


def test_each_card_shows_its_own_warband_after_a_change_and_a_revocation(serve, tortuga):
    room = serve(tortuga)
    hounds, lions = room.id("Sea Hounds"), room.id("Zeeleeuwen")
    room.keyring.add("Anna", hounds)
    room.keyring.add("Boris")
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/links")
    card = page.locator("#player-1")
    card.locator("select").select_option(lions)
    with page.expect_navigation():
        card.get_by_role("button", name="Change the warband").click()
    assert room.keyring.named("Anna").warband == lions
    expect(page.get_by_text("not been recorded")).to_have_count(0)
    card.locator("select").select_option(hounds)
    card.get_by_role("button", name="Revoke").click()
    with page.expect_navigation():
        card.get_by_role("button", name="Yes, revoke it").click()
    page.wait_for_load_state("networkidle")
    expect(card.locator("[name=player]")).to_have_value("Boris")
    expect(card.locator("select")).to_have_value("")
    expect(page.get_by_text("not been recorded")).to_have_count(0)
