"""Host names, limits, headers, and a file that changes under the server."""

import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from keelbook import Campaign
from keelbook.web import create_app, guards
from tests.support import do, found, man

LOOT = {"warband": "Sea Hounds", "gold": "7"}


@pytest.mark.parametrize(
    "host", ["club.example", "localhost.club.example", "127.0.0.1.example:80", "[::2]:80"]
)
@pytest.mark.parametrize("path", ["/", "/static/app.css", "/checkpoint"])
def test_an_unknown_host_name_gets_nothing(room, host, path):
    reply = room.visitor().client.get(path, headers={"Host": host})
    assert (reply.status_code, reply.text.startswith("Keelbook does not answer")) == (400, True)


@pytest.mark.parametrize("host", ["localhost:8347", "127.0.0.1", "192.0.2.7:8347"])
def test_loopback_and_the_rooms_address_are_known_on_any_port(room, host):
    client = create_app(room.campaign, room.keyring, ["192.0.2.7"]).test_client()
    assert client.get("/checkpoint", headers={"Host": host}).text == room.campaign.checkpoint()


def test_an_error_is_a_page_in_the_readers_language(room):
    page = room.visitor().open("/nowhere", headers={"Accept-Language": "ru"})
    assert (page.status, "Такой страницы нет" in page.text) == (404, True)


def test_a_fault_shows_no_traceback(room):
    room.app.testing = False
    room.app.add_url_rule("/fault", "fault", lambda: 1 / 0)
    page = room.visitor().open("/fault")
    assert (page.status, "fault of its own" in page.text, "ZeroDivision" in page.text) == (500, True, False)


@pytest.mark.parametrize("path", ["/", "/nowhere", "/in/wrong"])
def test_pages_run_no_inline_script_and_are_not_kept(room, path):
    headers = room.visitor().client.get(path).headers
    policy = dict(part.strip().split(" ", 1) for part in headers["Content-Security-Policy"].split(";"))
    assert policy.get("script-src", policy["default-src"]) == "'self'"
    kept = [headers[name] for name in ("Cache-Control", "Referrer-Policy", "X-Content-Type-Options")]
    assert kept == ["no-store", "no-referrer", "nosniff"]


@pytest.mark.parametrize(
    ("extra", "status"),
    [
        (lambda: {"roster": "x" * 7 * 2**20}, 200),
        (lambda: {"roster": "x" * guards.MOST_BYTES}, 413),
        (lambda: {"roster": ["x"] * guards.MOST_FIELDS}, 413),
    ],
)
def test_a_form_may_carry_a_roster_but_has_limits(room, extra, status):
    assert room.referee().open("/do/loot").send("command", LOOT | extra()).status == status
    assert room.campaign.sheet("Sea Hounds").gold == (207 if status == 200 else 200)


def test_an_upload_has_a_limit(room):
    body = b"--b\r\n" + bytes(guards.MOST_BYTES)
    reply = room.referee().client.post(
        "/do/loot", input_stream=io.BytesIO(body), content_type="multipart/form-data; boundary=b"
    )
    assert (reply.status_code, "at most 12 MB" in reply.text) == (413, True)


def test_a_broken_file_shows_no_figures_until_a_copy_replaces_it(room, tmp_path):
    phone, path = room.visitor(), room.campaign.path
    assert "Sea Hounds" in phone.open("/").text
    shutil.copy(path, tmp_path / "copy")
    with closing(sqlite3.connect(path)) as database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("DELETE FROM stored_events WHERE rowid = 20")
        database.commit()
    broken = phone.open("/")
    assert (broken.status, "Sea Hounds" in broken.text) == (503, False)
    path.write_bytes(b"not a campaign")
    assert phone.open("/").status == 503
    with Campaign(tmp_path / "copy") as copy:
        copy.record(do("rename", warband="Sea Hounds", name="Sea Wolves"))
    shutil.copy(tmp_path / "copy", path)
    assert "Sea Wolves" in phone.open("/").text


def test_a_players_link_does_not_carry_over_to_another_campaign_in_the_same_file(room, tmp_path):
    phone = room.player("Sea Hounds")
    Campaign.create(tmp_path / "other", [found("Terns", "french", man("Luc"))]).close()
    shutil.copy(tmp_path / "other", room.campaign.path)
    assert "Terns" in phone.open("/").text
    refused = phone.open("/do/loot").send("command", warband="Terns", gold="7")
    assert (refused.status, "another campaign" in refused.text) == (503, True)
