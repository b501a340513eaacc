"""What a server adds to the pages, and what they do without one."""

from threading import Thread

import pytest
from limits import RateLimitItemPerMinute

from keelbook.serve import rate_limits
from keelbook.serve.laptop.start_page import create_start_app
from keelbook.web import create_app
from keelbook.web.keyring import Keyring
from tests.web.phones import Phone


def test_the_pages_alone_are_made_and_shown_without_a_thread(tortuga, tmp_path, monkeypatch):
    keyring = Keyring("test", tmp_path)
    monkeypatch.setattr(Thread, "start", lambda thread: pytest.fail(f"{thread} was started"))
    referee = Phone(create_app(tortuga, keyring).test_client()).come_in(keyring.referee)
    assert [referee.open(path).status for path in ("/", "/more", "/links")] == [200, 200, 404]


def test_guessing_the_start_page_is_slowed(monkeypatch):
    monkeypatch.setattr(rate_limits, "LINKS_TRIED", RateLimitItemPerMinute(2))
    client = create_start_app("right", str).test_client()
    assert [client.get("/start/wrong").status_code for _try in range(3)] == [403, 403, 429]


def test_guessing_links_is_slowed_while_pages_still_open(room):
    client = room.visitor().client
    replies = [client.get("/in/wrong") for _try in range(rate_limits.LINKS_TRIED.amount + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [403, 429]
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 60
    assert client.get("/").status_code == 200


def test_one_busy_device_does_not_shut_out_another(room, monkeypatch):
    monkeypatch.setattr(rate_limits, "REQUESTS", RateLimitItemPerMinute(2))
    client = room.visitor().client
    assert [client.get("/checkpoint").status_code for _try in range(3)] == [200, 200, 429]
    assert client.get("/checkpoint", environ_base={"REMOTE_ADDR": "192.0.2.9"}).status_code == 200
