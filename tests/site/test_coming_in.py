"""The first page, what it refuses, and that every page runs in the browser's Python."""

import gzip
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from keelbook import Campaign, render
from keelbook.demo import create_demo
from tests.site.gadget import PATIENCE

IN_A_CHAT = (
    "Mozilla/5.0 (Linux; Android 14; Pixel 8; wv) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"
)
CRAWL = """async () => {
  const [app, seen, faults] = [new URL("app/", location).href, new Map(), []];
  const left = [app, `${app}start/`];
  for (let address; (address = left.pop()); ) {
    const kind = address.slice(app.length).replace(/\\d+|=[^&]*/g, "");
    if (seen.has(kind) || kind.startsWith("lang/")) continue;
    const reply = await fetch(address);
    seen.set(kind, reply.status);
    if (reply.status >= 500) faults.push(address);
    if (!reply.headers.get("Content-Type").startsWith("text/html")) continue;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const link of page.querySelectorAll("a[href^='/']")) left.push(link.href.split("#")[0]);
  }
  return [[...seen.keys()], faults];
}"""


def test_the_site_is_at_most_twelve_megabytes_compressed(built):
    sizes = (len(gzip.compress(each.read_bytes(), 6)) for each in built.rglob("*") if each.is_file())
    assert sum(sizes) <= 12e6


@pytest.mark.parametrize("how", ["a chat", "no service worker", "no scripts"])
def test_an_unfit_browser_gets_steps_and_nothing_to_type_in(gadget, host, how):
    options = {"a chat": {"user_agent": IN_A_CHAT}, "no scripts": {"java_script_enabled": False}}.get(how, {})
    page = gadget(visit=False, **options).new_tab()
    if how == "no service worker":
        page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(host.site)
    expect(page.get_by_text("Open in browser")).to_be_visible()
    assert not page.locator("input:visible").count()
    assert not [each for each in host.asked if each.endswith((".wasm", ".bin"))]


def test_a_bad_file_is_refused_on_the_first_page_and_a_good_one_then_opens(gadget, tortuga, tmp_path):
    phone = gadget(locale="ru-RU")
    assert Axe().run(phone.page).violations_count == 0
    tortuga.export(whole := tmp_path / "club.txt", "txt")
    (cut := tmp_path / "cut.txt").write_bytes(whole.read_bytes()[:-300])
    with (film := tmp_path / "film.mp4").open("wb") as file:
        file.truncate(2**28)
    phone.page.set_input_files("input[type=file]", film)
    assert "не более 45 МБ" in phone.page.evaluate("document.querySelector('[type=file]').validationMessage")
    phone.page.set_input_files("input[type=file]", cut)
    expect(phone.page.locator("#refusal")).to_contain_text("cut.txt", timeout=PATIENCE)
    phone.open_file(whole)
    assert "Sea Hounds" in phone.text() and "Какой отряд ваш?" in phone.text()
    phone.quit()
    assert phone.visit().fetch("/checkpoint") == tortuga.checkpoint()


def test_a_referee_has_every_page_and_download_and_takes_his_file_to_the_laptop(gadget, host, tmp_path):
    referee = gadget()
    assert referee.context.new_cdp_session(referee.page).send("Page.getInstallabilityErrors") == {
        "installabilityErrors": []
    }
    host.close()
    with create_demo(tmp_path / "demo.keelbook") as demo:
        referee.open_file(demo.path)
        referee.sit("referee")
        kinds, faults = referee.page.evaluate(CRAWL)
        wanted = {
            "download/database.sqlite",
            "w/w:./sheet.xlsx",
            "charts",
            "download/pack.pdf",
            "pairings/change",
        }
        assert (faults, wanted - set(kinds)) == ([], set())
        referee.go("/backups")
        with referee.saving() as saved:
            referee.frame.tap("a.primary")
        with Campaign(saved[0]) as back:
            assert back.checkpoint() == demo.checkpoint()
    referee.go("/downloads")
    referee.tap('a[href*="evening.png"]')
    expect(referee.frame.get_by_role("img", name="Tortuga")).to_have_js_property("naturalWidth", 1080)


def test_a_referee_starts_a_campaign_uploads_a_roster_and_begins_the_next_season(gadget, tortuga, tmp_path):
    referee = gadget()
    referee.page.fill("#new [name=name]", "Nassau <b>")
    referee.page.tap("#new button")
    referee.running()
    (roster := tmp_path / "roster.xlsx").write_bytes(render(tortuga.sheet("Zeeleeuwen", 4), "xlsx"))
    referee.go("/import")
    referee.frame.set_input_files("[name=file]", roster)
    referee.tap('button[value="preview"]')
    referee.tap("#import button.primary")
    referee.go("/season")
    for step in "preview", "save":
        referee.tap(f'button[value="{step}"]')
    assert re.search(r"Nassau <b> 2.*Zeeleeuwen", referee.text())
    referee.page.reload()
    assert "Nassau <b> 2" in referee.ready().text("h1")


def test_a_pages_own_address_and_back_lead_through_the_shell(gadget, tortuga):
    phone = gadget()
    phone.open_file(tortuga.path)
    phone.tap('nav a[href$="/standings"]')
    phone.tap('footer a[hreflang="ru"]')
    phone.page.goto(phone.frame.url)
    assert phone.ready().frame.url.endswith("/standings") and "сыграно боёв" in phone.text()
    phone.tap('nav a[href$="/more"]')
    with phone.frame.expect_navigation():
        phone.page.evaluate("history.back()")
    assert phone.frame.url.endswith("/standings")
