"""Where typst is missing, the browser prints the documents and draws the pictures."""

import sys
from base64 import b64decode
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.every_page import FAULTS
from tests.browser.pictures import MARKUP, PICTURES, SEEN, check, crew

SHARING = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, file.type]; };
"""


@pytest.fixture(autouse=True)
def skip_what_needs_typst(monkeypatch):
    """Replaces the fixture that skips, since these tests need typst to be absent."""
    monkeypatch.setitem(sys.modules, "typst", None)


def printed(page, paper="A4"):
    return [leaf.extract_text() for leaf in PdfReader(BytesIO(page.pdf(format=paper))).pages]


def drawn(page, path):
    page.goto(path)
    expect(page.locator("#picture")).to_be_visible()
    return page.evaluate(SEEN)


def test_every_picture_is_light_on_a_dark_phone(serve, tortuga):
    page = serve(tortuga).phone(color_scheme="dark")
    page.add_init_script(SHARING)
    for path in PICTURES:
        check(drawn(page, path))
        assert page.evaluate(FAULTS) == []
    assert tortuga.sheet("w:1.1").flag.paint.lower() in drawn(page, PICTURES[0])["colours"]


def test_a_picture_is_saved_and_shared(serve, tortuga):
    page = serve(tortuga).phone()
    drawn(page, PICTURES[0])
    expect(page.locator("#share")).to_be_hidden()
    with page.expect_download() as saving:
        page.click("#save")
    name = f"{tortuga.sheet('w:1.1').warband}.png"
    assert saving.value.suggested_filename == name
    assert saving.value.path().read_bytes() == b64decode(page.get_attribute("#picture", "src").split(",")[1])
    page.add_init_script(SHARING)
    page.reload()
    page.click("#share")
    assert page.evaluate("window.shared") == [name, "image/png"]


def test_names_stay_text(serve, campaign):
    campaign.apply([crew(MARKUP)])
    page = serve(campaign).phone()
    check(drawn(page, PICTURES[0]))
    assert page.get_attribute("#picture", "alt") == MARKUP
    page.goto("/download/pack.pdf")
    expect(page.locator("h1").first).to_have_text(MARKUP)
    assert page.locator("img").count() == 0


def test_what_is_too_long_for_a_picture_is_offered_for_printing(serve, campaign):
    campaign.apply([crew("Gulls", 60)])
    page = serve(campaign).phone(locale="en-GB")
    page.goto(PICTURES[0])
    expect(page.get_by_role("alert")).to_contain_text("too long for one picture")
    expect(page.locator("#print")).to_be_visible()
    expect(page.locator("#save")).to_be_hidden()
    assert "Hand 59" in "".join(printed(page))


def test_a_browser_that_cannot_draw_says_so(serve, tortuga):
    page = serve(tortuga).phone(locale="en-GB")
    page.add_init_script("HTMLCanvasElement.prototype.toDataURL = () => 'data:,'")
    page.goto(PICTURES[0])
    expect(page.get_by_role("alert")).to_contain_text("could not make the picture")
    expect(page.locator("#print")).to_be_visible()
    expect(page.locator("h1")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("locale", "titles"),
    [
        ("en-GB", ["Post-battle slip", "Rules at the table"]),
        ("ru-RU", ["Бланк итогов боя", "Правила за столом"]),
    ],
)
def test_each_part_of_the_pack_takes_one_page(serve, tortuga, paper, locale, titles):
    page = serve(tortuga).phone(locale=locale, color_scheme="dark")
    page.goto("/download/pack.pdf")
    assert page.evaluate(FAULTS) == []
    names = [sheet.warband for sheet in tortuga.pack().sheets]
    assert [leaf.splitlines()[0].strip() for leaf in printed(page, paper)] == names + titles
    page.emulate_media(media="print")
    expect(page.locator("#tools")).to_be_hidden()
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_print_opens_the_dialog_and_back_returns(serve, tortuga):
    page = serve(tortuga).phone()
    page.goto("/finale")
    page.click("a[href*='finale.pdf']")
    page.wait_for_load_state()
    page.evaluate("() => { window.print = () => (window.asked = true); }")
    page.click("#print")
    assert page.evaluate("window.asked")
    page.click("#back")
    expect(page).to_have_url("/finale")
