"""Over plain HTTP a phone's browser withholds the clipboard API and more. The pages must not need them."""

import pytest
import segno
from playwright.sync_api import expect

from keelbook import speaking
from tests.browser.conftest import LAPTOP
from tests.browser.steps import Thumb
from tests.support import do, found, man


@pytest.fixture
def room(serve, campaign):
    campaign.apply([found("Чайки", "english", man("Марш")), do("loot", warband="Чайки", gold=7)])
    room = serve(campaign, LAPTOP)
    room.app.extensions["keelbook"].room = room.url
    return room


@pytest.fixture
def page(room):
    page = room.phone(room.keyring.referee)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    return page


def pasted(page):
    chat = page.context.new_page()
    chat.set_content("<textarea></textarea>")
    chat.press("textarea", "ControlOrMeta+v")
    return chat.input_value("textarea")


def test_the_copied_digest_can_be_pasted(page, campaign):
    page.goto("/downloads")
    (button := page.locator('[data-copy="digest"]')).tap()
    expect(button).to_have_text(button.get_attribute("data-done"))
    with speaking("ru"):
        assert pasted(page) == campaign.digest()


def test_a_sheet_and_the_archive_are_downloaded_whole_and_by_name(page, campaign, tmp_path):
    def download(ending):
        with page.expect_download() as started:
            Thumb(page).reach(page.locator(f'a[href$="{ending}"]')).tap()
        return started.value.suggested_filename, started.value.path().read_bytes()

    page.goto("/downloads")
    name, sheet = download("sheet.html")
    assert (name, "Марш" in sheet.decode()) == ("Чайки.html", True)
    campaign.export(archive := tmp_path / "archive.jsonl", "jsonl")
    name, received = download("archive.jsonl")
    assert (name, received) == ("club-archive.jsonl", archive.read_bytes())


def test_the_qr_code_holds_the_copied_link_which_lets_a_player_record(page, room, campaign):
    page.goto("/links")
    page.fill('#invite [name="name"]', "Анна")
    page.select_option('#invite [name="warband"]', room.id("Чайки"))
    Thumb(page).send('#invite button[value="invite"]')
    page.locator("#made [data-copy]").tap()
    link, code = pasted(page), page.locator("#made img")
    assert link.startswith(f"http://{LAPTOP}:")
    assert code.get_attribute("src") == segno.make_qr(link).svg_data_uri(scale=7, light="white")
    assert code.evaluate("image => image.naturalWidth") > 0

    phone = room.phone()
    phone.goto(link)
    phone.goto(f"/w/{room.id('Чайки')}/shop")
    Thumb(phone).type("other_item", "фонарь")
    phone.fill('#buy [name="price"]', "5")
    Thumb(phone).send("#buy button.primary")
    assert [(entry.do, entry.by) for entry in campaign.log(after=2)] == [("buy", "Анна")]
