"""A club's first evening on a host: Chromium, Caddy and `keelbook host`, set up as the manual says."""

import os
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from keelbook.serve.rate_limits import LINKS_TRIED
from tests.browser.behind_caddy import LOOPBACK, Deployment
from tests.browser.steps import Thumb


@pytest.fixture
def host(tmp_path):
    with closing(Deployment(tmp_path)) as host:
        host.start()
        yield host


@pytest.fixture
def phone(browser, host):
    """`phone(link)` opens it on a new phone. A script error or an outside request fails the test."""
    faults = []

    def open_link(link):
        # Caddy's own root is in no trust store. The phones without a browser check the certificate.
        context = browser.new_context(
            viewport={"width": 360, "height": 740}, locale="en-GB", has_touch=True, ignore_https_errors=True
        )
        page = contexts.enter_context(context).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith((host.url, "data:")) or faults.append(sent.url))
        page.goto(link)
        return page

    with ExitStack() as contexts:
        yield open_link
    assert faults == []


def new_link(page, button):
    Thumb(page).send(button)
    return page.locator("#made input").input_value()


def found_the_gulls(page, home):
    page.goto(f"{home}found")
    for name, value in {"warband": "Gulls", "gold": "100", "luck": "5", "1.name": "Marsh"}.items():
        page.fill(f'input[name="{name}"]', value)
    page.check('input[name="nation"][value="english"]')
    for name, value in {"rank": "veteran", "primary": "pistols", "secondary": "speed"}.items():
        page.select_option(f'select[name="1.{name}"]', value)
    Thumb(page).send('button[value="found"]')


def test_a_club_starts_records_and_outlasts_a_restart_and_no_log_holds_a_secret(host, phone):
    links = {"operator": host.new_operator_link()}
    operator = phone(links["operator"])
    operator.fill('#create [name="name"]', "Tortuga")
    links["referee"] = new_link(operator, 'button[value="create"]')
    home = links["referee"].partition("in/")[0]
    assert home.startswith(f"{host.url}/c/")

    referee = phone(links["referee"])
    referee.goto(f"{home}links")
    referee.fill('#invite [name="name"]', "Olga")
    links["player"] = new_link(referee, 'button[value="invite"]')
    links["spectator"] = new_link(referee, 'button[value="spectators"]')

    player = phone(links["player"])
    found_the_gulls(player, home)
    spectator = phone(links["spectator"])
    spectator.goto(f"{home}log")
    expect(spectator.locator("main")).to_contain_text("Gulls")
    spectator.goto(f"{home}entry/1")
    expect(spectator.locator("main")).to_contain_text("Olga")
    expect(phone(f"{home}log").locator("main")).to_contain_text("Nothing is here for this browser.")

    player.goto(f"{home}lang/ru")
    cookies = [each for page in (operator, referee, player, spectator) for each in page.context.cookies()]
    assert {each["name"] for each in cookies} >= {"__Secure-keelbook", "lang"}
    assert [each["name"] for each in cookies if not each["secure"]] == []
    sessions = [each for each in cookies if each["name"] == "__Secure-keelbook"]
    assert [(each["httpOnly"], host.url + each["path"]) for each in sessions] == [(True, home)] * 3

    form = player.context.new_page()
    form.goto(f"{home}do/loot")
    form.fill('#command [name="warband"]', "Gulls")
    form.fill('#command [name="gold"]', "37")
    host.host.stop()
    form.locator("#command button.primary").tap()
    expect(form.locator("[data-note=waiting]")).to_be_visible()
    for role, page in zip(links, (operator, referee, player, spectator), strict=True):
        assert page.goto(links[role]).status == 502
        expect(page.locator("body")).to_contain_text("Keelbook не отвечает.")
    if folder := os.environ.get("KEELBOOK_SCREENSHOTS"):
        player.screenshot(path=Path(folder, "not-answering.png"))
    with form.expect_navigation(timeout=90_000):
        host.start_host()
    spectator.goto(f"{home}log")
    expect(spectator.locator(".entries a", has_text="Gold +37")).to_have_count(1)
    player.goto(home)
    expect(player.locator(".who")).to_have_text("Olga")
    expect(player.locator("main")).to_contain_text("Gulls")

    host.close()
    assert '"status":502' in host.caddy.output()
    assert host.host.output().count("Keelbook has stopped.") == 2
    output = host.caddy.output() + host.host.output()
    secrets = [link.rpartition("/")[2] for link in links.values()] + [each["value"] for each in sessions]
    assert [secret for secret in secrets if secret in output] == []


def test_a_forged_address_neither_escapes_the_limit_nor_spends_another_clients(host):
    guesser, neighbour = host.stranger(), host.stranger()

    def guess(claimed):
        headers = {"X-Forwarded-For": claimed, "X-Real-IP": claimed, "Forwarded": f"for={claimed}"}
        return guesser.open("/operator/a-guess", headers=headers).status

    # Twice the limit, in case a new minute begins on the way.
    tries = range(2 * LINKS_TRIED.amount + 1)
    assert {guess(f"127.0.2.{n}") for n in tries} == {404, 429}
    for _try in tries:
        guess(neighbour.address)
    assert neighbour.open("/operator/a-guess").status == 404


def test_plain_http_only_leads_to_https(host):
    with closing(HTTPConnection(LOOPBACK, host.http)) as wire:
        wire.request("GET", "/")
        reply = wire.getresponse()
    assert (reply.status, reply.getheader("Location").startswith("https://")) == (308, True)
    assert len(host.stranger().open("/").response.headers.getlist("Strict-Transport-Security")) == 1
