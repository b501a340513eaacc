"""Backups and salvage, on the real server."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from keelbook.serve.laptop import start_page
from keelbook.serve.laptop.last_launch import last_launch, remember
from keelbook.serve.laptop.server import Laptop
from tests.ledger.storage.test_salvage import spoil


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "config"))
    monkeypatch.setattr(start_page, "user_documents_path", lambda: tmp_path / "Documents")
    with closing(Laptop(0)) as host:
        yield host


@pytest.mark.parametrize("while_served", [False, True])
def test_the_referee_salvages_a_damaged_file_and_goes_on(page, server, tortuga, while_served):
    remember(campaign=str(tortuga.path))
    link = server.open(tortuga.path) if while_served else server.start_link
    spoil(tortuga.path, 40)
    if while_served:
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("file is damaged. Tell the referee")
        expect(page.get_by_role("button", name="Salvage")).to_have_count(0)
    page.goto(link)
    page.get_by_role("button", name="Salvage").click()
    expect(page.locator("main")).to_contain_text("Left out: #40–43.")
    page.get_by_role("button", name="Open the new file").click()
    expect(page.locator("main")).to_contain_text("Sea Hounds")
    assert last_launch().campaign.endswith("club-salvaged-1.keelbook")


def test_the_referee_names_a_second_folder(page, server, tortuga, tmp_path):
    page.goto(server.open(tortuga.path))
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="Backups").click()
    page.get_by_text("Keep them in a second place too").click()
    page.get_by_label("A second folder").fill(str(stick := tmp_path / "stick"))
    page.get_by_role("button", name="Save the setting").click()
    expect(page.get_by_role("alert")).to_contain_text("There is no folder")
    stick.mkdir()
    page.get_by_role("button", name="Save the setting").click()
    expect(page.locator("main")).to_contain_text("They are also copied to")
    assert len(list(stick.iterdir())) == 1


def open_the_oldest(page):
    if (oldest := page.locator("#copies > details").last).get_attribute("open") is None:
        oldest.locator("summary").click()


def test_the_referee_looks_at_a_backup_and_puts_it_back(page, server, tortuga):
    before = tortuga.checkpoint()
    tortuga.record({"do": "loot", "warband": "Sea Hounds", "gold": 777})
    page.goto(server.open(tortuga.path))
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="Backups").click()
    open_the_oldest(page)
    page.get_by_role("link", name="Look at it").last.click()
    expect(page.get_by_role("status")).to_contain_text("This is a backup")
    page.get_by_role("link", name="Backups").click()
    open_the_oldest(page)
    page.get_by_role("link", name="Put it back").last.click()
    expect(page.locator("#left-out")).to_contain_text("777 gold")
    page.get_by_role("button", name="Put this backup in its place").click()
    expect(page.locator("main")).to_contain_text("The file as it was")
    assert tortuga.checkpoint() == before
