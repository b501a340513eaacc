"""serve and launch, over real sockets on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, nullcontext
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import ifaddr
import pytest
import wakepy
from bs4 import BeautifulSoup
from click.testing import CliRunner

from keelbook.cli import cli
from keelbook.serve import network
from keelbook.serve.laptop import start_page
from keelbook.serve.laptop import starting as serving
from keelbook.serve.laptop.last_launch import last_launch, remember
from keelbook.serve.laptop.server import Laptop

needs_a_second_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2.")
real_lan_addresses = network.lan_addresses


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """Keeps everything off the real network, folders and browser. It lists the links given to the browser."""
    links = []
    monkeypatch.setenv("KEELBOOK_CONFIG", str(tmp_path / "config"))
    monkeypatch.setattr(start_page, "user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr(serving.webbrowser, "open", links.append)
    return links


class Browser:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, url, **form):
        with self.opener.open(url, urlencode(form).encode() if form else None, timeout=20) as reply:
            return BeautifulSoup(reply.read(), "html.parser")


@pytest.fixture
def run(monkeypatch):
    """Runs a command up to where it would wait, and presses Ctrl+C."""

    def press():
        for thread in threading.enumerate():
            if thread.name.endswith("(append)"):
                thread.join()
        raise KeyboardInterrupt

    monkeypatch.setattr(serving, "wait_for_ctrl_c", press)
    return lambda *arguments: CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there.")
def test_the_real_server_lets_the_referee_in_and_stops_cleanly(tortuga):
    command = [sys.executable, "-m", "keelbook", "-f", tortuga.path, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as server:
        try:
            link = next(filter(None, (re.search(r"http://127\.0\.0\.1:\S+", line) for line in server.stdout)))
            page = Browser().open(link[0])
            server.send_signal(signal.SIGINT)
            said, errors = server.communicate(timeout=20)
        finally:
            server.kill()
    assert (page.select_one(".who").text, "Sea Hounds" in page.text) == ("Referee", True)
    assert (server.returncode, "has stopped" in said, errors) == (0, True, "")


def test_serve_stays_on_loopback_and_opens_the_link_that_it_prints(tortuga, run, opened):
    remember(phones=True)
    said = run("-f", tortuga.path, "serve", "--port", 0).output
    assert re.findall(r"http://\S+", said) == opened
    assert opened[0].startswith("http://127.0.0.1:")


@needs_a_second_loopback
def test_lan_shows_the_room_its_code_and_the_warning(tortuga, run, opened):
    said = run("-f", tortuga.path, "serve", "--port", 0, "--lan", "--no-browser").output
    assert [part in said for part in ("address: http://127.0.0.2:", "█▄", "plain HTTP")] == [True] * 3
    assert opened == []


def test_a_busy_port_gets_a_plain_message(tortuga, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("-f", tortuga.path, "serve", "--port", port := taken.getsockname()[1])
    assert (result.exit_code, result.output.startswith(f"Port {port} is busy.")) == (1, True)


def test_launch_opens_the_last_campaign_and_offers_a_start_when_that_is_gone(tortuga, run):
    assert "/start/" in run("launch", "--port", 0).output
    run("-f", tortuga.path, "serve", "--port", 0)
    assert f"The campaign: {tortuga.path.resolve()}" in run("launch", "--port", 0).output
    tortuga.close()
    tortuga.path.unlink()
    said = run("launch", "--port", 0).output
    assert ("There is no campaign at" in said, "/start/" in said) == (True, True)


def test_the_first_page_needs_its_secret_and_never_overwrites(tmp_path):
    folder, browser = tmp_path / "Documents" / "Keelbook", Browser()
    with closing(Laptop(0)) as host:
        for path, form in (("/", {}), ("/start/wrong", {"open": "new"})):
            with pytest.raises(HTTPError, match="403"):
                browser.open(host.url + path, **form)
        assert "Storm Gulls" in browser.open(host.start_link, open="demo").text
        assert last_launch().campaign is None
        for choice in ("new", "new", "campaign-1.keelbook"):
            assert browser.open(host.start_link, open=choice).select_one(".who").text == "Referee"
        with pytest.raises(HTTPError, match="404"):
            browser.open(host.start_link, open=f"..{os.sep}Keelbook{os.sep}campaign-2.keelbook")
        offered = [each["value"] for each in browser.open(host.start_link).select("button")]
    assert offered == ["new", "campaign-1.keelbook", "campaign-2.keelbook", "demo", "file"]
    assert last_launch().campaign == str((folder / "campaign-1.keelbook").resolve())


@needs_a_second_loopback
def test_the_switch_lets_phones_in_and_out_and_the_launcher_remembers_it(tortuga, run):
    referee = Browser()
    with closing(Laptop(0)) as host:
        referee.open(host.open(tortuga.path))
        links, room = f"{host.url}/links", host.url.replace("127.0.0.1", "127.0.0.2")
        token = referee.open(links).find(attrs={"name": "csrf_token"})["value"]
        for _again in range(2):
            referee.open(links, csrf_token=token, action="shut")
            with pytest.raises(URLError, match="refused"):
                Browser().open(room)
            page = referee.open(links, csrf_token=token, action="open")
            assert (page.find(id="room-link")["value"], page.img["alt"]) == (room, "QR code")
            assert Browser().open(room).select_one(".who").text == "Visitor"
    assert "http://127.0.0.2:" in run("launch", "--port", 0).output


def test_lan_without_a_network_says_so(tortuga, run, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", list)
    result = run("-f", tortuga.path, "serve", "--port", 0, "--lan")
    assert (result.exit_code, "on no network" in result.output) == (1, True)


def test_the_wifi_comes_before_a_virtual_adapter(monkeypatch):
    named = {"lo": "127.0.0.1", "VirtualBox": "192.168.56.1", "Cable": "169.254.3.4", "Wi-Fi": "10.0.0.5"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 1), 64, name)])
        for name, ip in named.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert real_lan_addresses() == ["10.0.0.5", "192.168.56.1"]


def test_the_first_page_names_the_campaign_and_lists_it_by_that_name():
    browser = Browser()
    with closing(Laptop(0)) as host:
        with pytest.raises(HTTPError, match="422"):
            browser.open(host.start_link, open="new", name="x" * 201)
        assert browser.open(host.start_link, open="new", name="Карибы").h1.text == "Карибы"
        assert browser.open(host.start_link).select_one("button .name").text == "Карибы (campaign-1.keelbook)"


def test_a_page_that_is_asked_for_during_the_start_waits_for_the_campaign(tortuga):
    with ThreadPoolExecutor() as pool:
        early = []

        def prepare(host):
            early.append(pool.submit(Browser().open, host.url))
            wait(early, timeout=0.3)
            host.open(tortuga.path)

        with closing(Laptop(0, prepare)):
            assert "Sea Hounds" in early[0].result().text


@needs_a_second_loopback
def test_the_links_page_says_whether_a_phone_has_got_through(tortuga):
    referee = Browser()
    with closing(Laptop(0)) as host:
        referee.open(host.open(tortuga.path))
        host.let_phones_in(True)
        # The laptop itself, at its address in the room.
        with closing(HTTPConnection("127.0.0.2", host.port, source_address=("127.0.0.2", 0))) as own:
            own.request("GET", "/")
            assert own.getresponse().status == 200
        page = referee.open(f"{host.url}/links")
        assert "No phone" in page.find(id="got-through").text
        assert "Public" in page.select_one("#firewall[open]").text
        Browser().open(host.rooms[0])
        assert "got through: 1." in referee.open(f"{host.url}/links").find(id="got-through").text


@needs_a_second_loopback
def test_the_laptop_is_kept_awake_only_while_phones_are_let_in():
    with closing(Laptop(0)) as host:
        for wanted in (True, False, True):
            host.let_phones_in(wanted)
            assert (host.stays_awake, wakepy.modecount()) == (wanted, int(wanted))
    assert wakepy.modecount() == 0


@needs_a_second_loopback
@pytest.mark.parametrize("failure", ["declines", "raises"])
def test_a_system_that_will_not_stay_awake_is_reported_and_stops_nothing(tortuga, run, monkeypatch, failure):
    def presenting(**_options):
        if failure == "raises":
            raise OSError("no such service")
        return nullcontext(SimpleNamespace(active=False))

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    result = run("-f", tortuga.path, "serve", "--port", 0, "--lan", "--no-browser")
    assert (result.exit_code, "could not keep this computer awake" in result.output) == (0, True)
