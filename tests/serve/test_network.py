"""A real server on the loopback: large uploads, and stopping."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Semaphore

import pytest

from keelbook.serve import network
from keelbook.serve.host.running import CONNECTIONS
from keelbook.serve.host.typesetting import MOST_SECONDS


def listening(app, **settings):
    socket = network.bind(network.LOOPBACK, 0)
    return network.Listener(app, [socket], **settings), socket.getsockname()[1]


def ask(port, path="/", body=None, headers=None):
    """As a browser does, it sends everything before it reads."""
    with closing(HTTPConnection(network.LOOPBACK, port, 30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


@pytest.mark.parametrize("length", [{"Content-Length": str(50 * 2**20)}, {}], ids=["stated", "chunked"])
def test_an_upload_far_above_the_limit_gets_the_page_s_own_words(room, length):
    cookie = room.referee().client.get_cookie(room.app.config["SESSION_COOKIE_NAME"])
    headers = {"Cookie": f"{cookie.key}={cookie.value}", "Content-Type": "multipart/form-data; boundary=b"}
    listener, port = listening(room.app, recv_bytes=2**20)
    with closing(listener):
        status, text = ask(port, "/merge", (bytes(2**20) for _each in range(50)), headers | length)
    assert (status, "This page takes at most 45 MB" in text) == (413, True)


def test_a_body_that_is_refused_unread_is_refused_in_the_reader_s_language(room):
    listener, port = listening(room.app)
    with closing(listener):
        status, text = ask(port, "/merge", b"", {"Content-Length": str(2**31), "Accept-Language": "ru-RU"})
    assert (status, text.startswith("Ничего не сохранено."), "waitress" in text) == (413, True, False)


def test_a_stop_answers_the_slow_request_and_the_one_that_waits_behind_it():
    begun, answer = Semaphore(0), "x" * 5_000_000

    def slow(_environ, start_response):
        begun.release()
        time.sleep(1.2)
        start_response("200 OK", [])
        return [answer.encode()]

    listener, port = listening(slow, threads=1)
    with ThreadPoolExecutor(2) as pool:
        with closing(listener):
            replies = [pool.submit(ask, port) for _each in range(2)]
            assert begun.acquire(timeout=30)
            time.sleep(0.5)  # For the second to be read.
        assert all(reply.result() == (200, answer) for reply in replies)


def test_the_service_leaves_time_to_finish_and_files_for_every_connection():
    text = (Path(__file__).parents[2] / "deploy/keelbook.service").read_text("utf-8")
    unit = dict(re.findall(r"^(\w+)=(.*)", text, re.M))
    assert unit["KillMode"] == "mixed"
    assert MOST_SECONDS < network.STOP_SECONDS < int(unit["TimeoutStopSec"])
    assert int(unit["LimitNOFILE"]) > 3 * CONNECTIONS
