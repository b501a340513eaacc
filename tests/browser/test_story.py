"""From home to the grounds of a quarrel, and a page that keeps its place."""

from playwright.sync_api import expect

from tests.browser.steps import Thumb
from tests.commands.scenes import fight, injury, muster
from tests.support import man


def test_a_deaths_die_is_three_taps_from_home_and_a_dispute_keeps_the_place(campaign, serve):
    muster(campaign, man("Mate"))
    campaign.apply([fight("Cap"), injury("Cap", 1)])
    room = serve(campaign)
    page = room.phone(room.keyring.add("Ann", campaign.sheet("Us").id), locale="en-GB")
    thumb = Thumb(page)
    thumb.send("nav a[href='/battles']")
    thumb.send("main a:has-text('Reef')")
    thumb.send(".entries a:has-text('Cap died.')")
    expect(page.locator("#dice")).to_contain_text("Cap: injury die")
    assert thumb.taps == 3

    thumb.type("claim", "the die was cocked")
    thumb.send("#dispute button")
    expect(page.locator("#receipt .gist")).to_have_text("Disputed: the die was cocked.")
    expect(page.locator("#receipt")).to_be_in_viewport()
    expect(page.locator("h1")).not_to_be_in_viewport()
