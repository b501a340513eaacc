"""From the suggestion to a recorded game, on phones."""

import pytest
from playwright.sync_api import expect

from tests.projections.league.club import FIVE, states


@pytest.mark.parametrize("scripts", [False, True])
def test_a_published_game_leads_its_player_to_the_form(serve, campaign, scripts):
    campaign.apply(FIVE)
    room = serve(campaign)
    referee = room.phone(room.keyring.referee, locale="en-GB", java_script_enabled=scripts)
    referee.get_by_role("link", name="Pair the warbands").click()
    referee.locator(f"select[name='{room.id('Larks')}']").select_option(label="Not playing")
    referee.get_by_role("button", name="Suggest again").click()
    expect(referee.get_by_role("heading", name="Gulls – Otters")).to_be_visible()
    assert referee.evaluate("document.documentElement.scrollWidth") == 360
    referee.get_by_role("button", name="Publish").click()
    expect(referee.locator("#games details")).to_have_count(2)

    link = room.keyring.add("Olga", room.id("Otters"))
    player = room.phone(link, locale="en-GB", java_script_enabled=scripts)
    player.locator("#to-do").get_by_role("link", name="After battle").click()
    player.get_by_role("button", name="Record the battle").click()
    expect(player.locator("#receipt")).to_be_visible()
    assert states(campaign) == [("Gulls", "Otters", "played"), ("Terns", "Wrens", "due")]
