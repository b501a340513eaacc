"""The host on a real socket of the loopback, and as a process."""

import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from flask import request
from limits import RateLimitItemPerMinute

from benchmarks._hosted import hosted, kill_in_mid_write, lay_out, lost_or_doubled, notes_in
from keelbook.serve import rate_limits
from keelbook.serve.bodies import LARGEST_FROM_A_STRANGER
from keelbook.serve.host.running import listen, logging_without_links

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs signals, and 127.0.0.2.")


@pytest.fixture
def ask(server):
    listener, port = listen(server.router, 0)

    def ask(path, headers=None, body=None, source="127.0.0.1"):
        with closing(HTTPConnection("127.0.0.1", port, 30, (source, 0))) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    with closing(listener):
        yield ask


def cookie(phone, name="tortuga"):
    kept = phone.client.get_cookie("__Secure-keelbook", path=f"/c/{name}/")
    return {"Cookie": f"{kept.key}={kept.value}"}


@pytest.mark.parametrize(("source", "client"), [("127.0.0.1", "192.0.2.7"), ("127.0.0.2", "127.0.0.2")])
def test_only_the_proxy_says_who_the_client_is_and_nobody_says_where(server, ask, source, client):
    server.router.home.view_functions["welcome"] = lambda: f"{request.remote_addr} {request.url}"
    headers = {"X-Forwarded-For": "192.0.2.6, 192.0.2.7", "Forwarded": "for=192.0.2.8;host=a.invalid"}
    headers |= {"X-Forwarded-Host": "a.invalid", "X-Forwarded-Proto": "http", "Host": "a.invalid"}
    assert ask("/", headers, source=source) == (200, f"{client} https://localhost/")


@pytest.mark.parametrize(
    ("source", "address", "last"),
    [("127.0.0.1", "192.0.2.{}", 200), ("127.0.0.2", "192.0.2.{}", 429), ("127.0.0.1", "2001:db8::{}", 429)],
)
def test_clients_are_counted_by_what_the_proxy_says(ask, monkeypatch, source, address, last):
    monkeypatch.setattr(rate_limits, "REQUESTS", RateLimitItemPerMinute(2))
    answers = [ask("/", {"X-Forwarded-For": address.format(n)}, source=source)[0] for n in (1, 2, 3)]
    assert answers == [200, 200, last]


def test_a_large_body_without_a_link_that_records_is_refused_before_it_is_sent(server, ask):
    promised = {"Content-Length": str(LARGEST_FROM_A_STRANGER)}
    answers = {
        ask("/c/nothing/merge", promised, b""),
        ask("/c/tortuga/merge", promised, b""),
        ask("/c/tortuga/merge", promised | cookie(server.spectator()), b""),
        ask("/c/tortuga/merge", promised | cookie(server.referee("other"), "other"), b""),
        ask("/operator/wrong", promised, b""),
    }
    assert [status for status, _text in answers] == [413]


def test_a_stranger_s_body_of_no_stated_length_is_cut_off(ask):
    chunk = b"%x\r\n" % 2**20
    body = chunk + bytes(LARGEST_FROM_A_STRANGER - len(chunk))
    assert ask("/c/tortuga/merge", {"Transfer-Encoding": "chunked"}, body)[0] == 413


def test_a_player_and_the_operator_may_send_a_large_body(server, ask):
    for app in (server.router.pages, server.router.home):
        app.wsgi_app = lambda environ, start: (
            start("200 OK", []) and [b"%d" % len(environ["wsgi.input"].read())]
        )
    player = server.site().keyring.add("Olga")
    for path in (f"/c/tortuga/in/{player.token}", f"/operator/{server.key.renew()}"):
        assert ask(path, body=bytes(1_000_000)) == (200, "1000000")


@pytest.mark.parametrize("logger", ["flask", "waitress"])
def test_a_page_that_fails_leaves_no_link_in_the_log(server, ask, capsys, logger):
    tokens = server.site().keyring.add("Olga").token, server.key.renew()

    def fail(*_request):
        raise RuntimeError(f"Failed at {tokens[0]}, back=%2Fin%2F{tokens[1]}")

    for app in (server.router.pages, server.router.home):
        if logger == "flask":
            app.before_request(fail)
        else:
            app.wsgi_app = fail
    with logging_without_links():
        assert ask(f"/c/tortuga/in/{tokens[0]}")[0] == ask(f"/operator/{tokens[1]}")[0] == 500
    log = capsys.readouterr().err
    assert ("/in/[link]" in log, "/operator/[link]" in log, log.count("RuntimeError: ")) == (True, True, 2)
    assert not [token for token in tokens if token in log]


def test_sigterm_stops_the_host_cleanly(tortuga, tmp_path):
    (folder := tmp_path / "hosted").mkdir()
    [[seat]] = lay_out(folder, tortuga.path, campaigns=1, players=1)
    with hosted(folder) as (host, port), closing((phone := seat.phone(port)).connection):
        note = seat.record(phone)
        host.terminate()
        assert (host.wait(30), host.stdout.read()) == (0, "Keelbook has stopped.\n")
    assert notes_in(folder, [seat]) == {note: 1}


@pytest.mark.on_disk
def test_a_host_that_is_killed_in_mid_write_loses_nothing_that_it_acknowledged(tortuga, tmp_path):
    (folder := tmp_path / "hosted").mkdir()
    seats = [seat for club in lay_out(folder, tortuga.path, campaigns=2, players=2) for seat in club]
    acknowledged = [note for _kill in range(2) for note in kill_in_mid_write(folder, seats, after=3)[0]]
    assert len(acknowledged) >= 6
    assert lost_or_doubled(acknowledged, notes_in(folder, seats)) == 0
