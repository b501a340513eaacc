"""House nations and abilities on the players' and the referee's pages."""

from playwright.sync_api import expect

from tests.browser.refereeing import preview_correction, save_correction
from tests.browser.steps import found_warband
from tests.support import do, found, man, officer

NAME = 'St. Elmo\'s <b>"Eye"</b>'
BOOK = {
    "nations": {"Portuguese": {"text": "Traders from Goa."}},
    "abilities": {NAME: {"text": "Sees in the dark.", "nations": ["Portuguese"]}, "dodger": {"banned": True}},
}


def test_a_player_founds_a_warband_with_them(serve, campaign):
    campaign.record(do("remember", figures=BOOK))
    room = serve(campaign)
    page = room.phone(room.keyring.add("Ann", None), locale="en-GB")
    page.goto("/found")
    expect(page.locator('input[value="surgeon"]')).not_to_have_count(0)
    expect(page.locator('input[value="dodger"]')).to_have_count(0)
    found_warband(page, "Gulls", "Portuguese", [man("Hale", ability=NAME)], gold=300, luck=3)
    page.goto(f"/o/{officer(campaign, 'Hale').id}")
    expect(page.locator("main")).to_contain_text("Sees in the dark.")
    page.goto(f"/w/{room.id('Gulls')}")
    for words in (f"{NAME} [house rule]", "Portuguese [house rule]"):
        expect(page.locator("main")).to_contain_text(words)


def test_a_correction_keeps_those_that_were_typed_in_another_case(serve, campaign):
    founding = found("Gulls", "PORTUGUESE", man("Hale", ability=NAME.lower()))
    campaign.apply([do("remember", figures=BOOK), founding])
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    preview_correction(page, 2, "gold", "900", "misread")
    save_correction(page)
    sheet = campaign.sheet("Gulls")
    assert (sheet.gold, sheet.nation, officer(campaign, "Hale").ability) == (840, "Portuguese", NAME)
