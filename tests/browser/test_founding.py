from playwright.sync_api import expect

from tests.browser.steps import draft_warband, found_warband
from tests.support import man

CREW = [man("Hale", ability="naval-officer"), man("Reed", "skilled", ability="talented", list="speed")]


def test_the_running_cost_follows_the_draft_and_is_what_founding_charges(serve, campaign):
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    thumb = draft_warband(page, "Sea Hounds", "english", CREW, gold=300, luck=3, xp=10)
    cost = page.locator("#prices, #fees, #left")
    expect(cost).to_have_text(["185", "100", "15"])
    expect(page.locator('[name="1.ability"][value="talented"]')).to_be_disabled()
    page.select_option('[name="2.rank"]', "novice")
    expect(cost).to_have_text(["205", "80", "15"])
    thumb.choose("nation", "dutch")
    expect(page.locator('[name="1.ability"]:checked')).to_have_value("")
    assert campaign.warbands() == []

    thumb.send('button[value="found"]')
    assert campaign.sheet("Sea Hounds").gold == 205


def test_a_new_player_founds_a_warband_and_goes_on_to_fit_it_out(serve, campaign):
    room = serve(campaign)
    page = room.phone(room.keyring.add("Игрок", None))
    found_warband(page, "Sea Hounds", "english", CREW, gold=300, luck=3, xp=10)
    sheet = campaign.sheet("Sea Hounds")
    assert f"/w/{sheet.id}/shop?first=1" in page.url
    assert (sheet.captain, sheet.officers[1].secondary) == ("Hale", ("pistols", "speed"))
