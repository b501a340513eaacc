import pytest
from playwright.sync_api import expect

from tests.commands.inputs.rosters import USUAL, book_of, saved


def press(page, action):
    with page.expect_navigation():
        page.locator(f'#import button[value="{action}"]').first.tap()


def choose(page, path, book):
    path.write_bytes(saved(book))
    page.set_input_files('[name="file"]', path)
    press(page, "preview")


@pytest.mark.parametrize("locale", ["ru-RU", "en-GB"])
def test_a_column_is_assigned_without_choosing_the_file_again(serve, campaign, tmp_path, locale):
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale=locale)
    page.goto("/import")
    text = USUAL.replace("Gear", "<b>Loadout</b>|" + "Cost" * 30).replace("19", "1")
    choose(page, tmp_path / "roster.xlsx", book_of(text, Old="Gold|10"))
    expect(page.locator("#problem")).to_contain_text("B1")
    page.locator('[name^="skip."][value="Old"]').check()
    press(page, "preview")
    expect(page.locator("#doubtful")).to_contain_text("<b>Loadout</b>")
    expect(page.locator("#remarks")).to_contain_text("E7")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.select_option('[name$="Main!F6"]', "gear")
    expect(page.locator('button[value="save"]')).to_have_count(0)
    press(page, "preview")
    expect(page.locator("#doubtful")).not_to_contain_text("Cutlass")
    assert campaign.warbands() == []
    press(page, "save")
    sheet = campaign.sheet("Salts")
    assert (sheet.gold, sheet.officers[0].gear[0].name) == (43, "Cutlass")


def test_what_was_said_of_one_file_is_not_applied_to_the_next(serve, campaign, tmp_path):
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    page.goto("/import")
    choose(page, tmp_path / "first.xlsx", book_of(USUAL.replace("Gear", "Loadout")))
    page.select_option('[name$=".F6"]', "gear")
    choose(page, tmp_path / "second.xlsx", book_of(USUAL.replace("Gear", "Wishes")))
    expect(page.locator("#doubtful")).to_contain_text("Cutlass")
