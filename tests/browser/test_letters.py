import pytest
from playwright.sync_api import expect

from tests.commands.letters.post import evening, gold, loot, phone_of, sent
from tests.commands.scenes import muster


def press(page, action):
    with page.expect_navigation():
        page.locator(f'#letters button[value^="{action}"]').first.tap()


@pytest.mark.parametrize("locale", ["ru-RU", "en-GB"])
def test_the_referee_takes_a_pasted_letter_and_one_from_a_file(serve, campaign, tmp_path, locale):
    muster(campaign)
    with phone_of(campaign) as phone, phone_of(campaign, "rival") as rival:
        chat, both = sent(phone, *evening()), gold(phone)
        file = tmp_path / "letter.txt"
        file.write_text(sent(rival, loot(2, "Us"), warband="Them", by="Bob"), "utf-8-sig")
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale=locale)
    page.goto("/")
    page.locator('a[href="/waiting"]').tap()
    page.fill('[name="chat"]', f"Ольга: {chat}\nБоб: {chat[:200]}")
    page.set_input_files('[name="file"]', file)
    press(page, "preview")
    expect(page.locator(".letter")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "take")
    assert gold(campaign) == both
    page.select_option(".letter select", "allow")
    press(page, "look")
    press(page, "take")
    assert gold(campaign) == [both[0] + 2, both[1]]
