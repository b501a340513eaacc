import shutil

import pytest
from playwright.sync_api import expect

from keelbook import Campaign
from keelbook.web.guards import MOST_BYTES
from tests.commands.merging.conftest import FOUNDING
from tests.commands.merging.support import game, gold
from tests.support import do


@pytest.fixture
def home(campaign, tmp_path):
    campaign.apply(FOUNDING)
    with Campaign(shutil.copy(campaign.path, tmp_path / "home.keelbook")) as copy:
        copy.apply([game("Cove", 13, "Us", "Them"), gold(5)])
        campaign.record(game("The cove", 13, "Us", "Them"))
        yield copy


def press(page, action):
    with page.expect_navigation():
        page.locator(f'#merge button[value="{action}"]').tap()


@pytest.mark.parametrize("locale", ["ru-RU", "en-GB"])
def test_the_referee_merges_what_he_was_shown(serve, campaign, home, locale):
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale=locale)
    page.goto("/more")
    page.locator('a[href="/merge"]').tap()
    page.set_input_files('[name="file"]', home.path)
    press(page, "preview")
    expect(page.locator('button[value="save"]')).to_have_count(0)
    page.select_option('[name="decide.game-4"]', "ours")
    press(page, "preview")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.select_option('[name="decide.game-4"]', "theirs")
    expect(page.locator('button[value="save"]')).to_have_count(0)
    press(page, "preview")
    assert len(campaign.log()) == 4
    press(page, "save")
    expect(page.locator("main")).to_contain_text("home.keelbook")
    assert campaign.log()[3].void and campaign.verify(home.checkpoint()).relation == "merged"


def test_the_page_takes_an_archive_larger_than_other_forms_may_be(serve, campaign, home, tmp_path):
    home.export(archive := tmp_path / "home.jsonl")
    archive.write_bytes(archive.read_bytes() + b" " * MOST_BYTES)
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    page.goto("/merge")
    page.set_input_files('[name="file"]', archive)
    press(page, "preview")
    expect(page.locator('[name="decide.game-4"]')).to_have_count(1)


def test_a_player_is_not_offered_a_merge(serve, campaign, home):
    room = serve(campaign)
    page = room.phone(room.keyring.add("Игрок", room.id("Us")), locale="en-GB")
    page.goto("/merge")
    expect(page.locator("main")).to_contain_text("Only the referee")
    expect(page.locator("#merge")).to_have_count(0)


def test_one_tick_keeps_everything_that_was_played(serve, campaign, home):
    purse = campaign.sheet("Dutch").gold
    campaign.record(do("undo"))
    campaign.record(gold(-purse, "Dutch"))
    home.record(gold(1 - purse, "Dutch"))
    room = serve(campaign)
    page = room.phone(room.keyring.referee)
    page.goto("/merge")
    page.set_input_files('[name="file"]', home.path)
    press(page, "preview")
    page.check('[name="keep_all"]')
    press(page, "preview")
    press(page, "save")
    assert campaign.sheet("Dutch").gold == 1 - purse


def test_the_wrong_file_is_undone_from_the_receipt(serve, campaign, home):
    before = campaign.sheet("Us").gold, [each.name for each in campaign.battles()]
    room = serve(campaign)
    page = room.phone(room.keyring.referee, locale="en-GB")
    page.goto("/merge")
    page.set_input_files('[name="file"]', home.path)
    press(page, "preview")
    page.select_option('[name="decide.game-4"]', "theirs")
    press(page, "preview")
    press(page, "save")
    assert [each.name for each in campaign.battles()] == ["Cove"]
    page.get_by_role("link", name="Undo", exact=True).tap()
    with page.expect_navigation():
        page.locator('#undo button[value="save"]').tap()
    expect(page.locator("main")).to_contain_text("Undoes the merge")
    assert (campaign.sheet("Us").gold, [each.name for each in campaign.battles()]) == before
