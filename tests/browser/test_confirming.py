"""The other side's word on a battle, from a phone."""

from playwright.sync_api import expect

from tests.commands.scenes import fight, muster
from tests.support import do


def test_confirming_takes_two_taps_from_home(serve, campaign):
    muster(campaign)
    campaign.apply([fight(winner="Us"), do("loot", warband="Us", gold=30), do("xp", officer="Foe", gain=1)])
    room = serve(campaign)
    page = room.phone(room.keyring.add("Оля", room.id("Them")))
    page.locator("#to-confirm a").tap()
    expect(page.locator("main")).to_contain_text("добыча, золото — 30")
    page.get_by_role("button", name="Подтвердить эти цифры").tap()
    expect(page.locator("#receipt")).to_contain_text("подтверждает бой")
    expect(page.locator("#to-confirm")).to_have_count(0)
    assert campaign.battles()[0].confirmed_by == ("Them",)
