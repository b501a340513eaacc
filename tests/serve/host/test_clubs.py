"""A club's address, its time, and the change of its season."""

import os
import shutil
from datetime import UTC, datetime

import pytest

from tests.web.phones import Phone


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Тортуга", "/c/%D0%A2%D0%BE%D1%80%D1%82%D1%83%D0%B3%D0%B0/"),
        ("club (1)", "/c/club%20(1)/"),
        ("club #2", "/c/club%20%232/"),
        ("100%25;", "/c/100%2525%3B/"),
    ],
)
def test_any_file_name_is_quoted_alike_in_links_and_cookies(server, tortuga, name, address):
    shutil.copy(tortuga.path, server.folder / f"{name}.keelbook")
    server.clubs.look_again()
    link = server.site(name).keyring.add("Olga")
    page = server.stranger().open(f"{address}in/{link.token}")
    assert f"Path={address};" in page.response.headers["Set-Cookie"]
    links = [each["href"] for each in page.html.select("a[href^='/'], link[href]")]
    assert links and all(each.startswith(address) for each in links)


def test_an_address_without_its_last_slash_leads_on_whether_or_not_the_club_exists(server):
    assert "Sea Hounds" in server.player("Sea Hounds").open("/c/tortuga").text
    for name in ("tortuga", "no%20such"):
        reply = server.stranger().client.get(f"/c/{name}?at=3")
        assert (reply.status_code, reply.location) == (308, f"/c/{name}/?at=3")


@pytest.fixture
def near_midnight(monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls):
            return datetime(2040, 3, 5, 22, 30, tzinfo=UTC)

    monkeypatch.setattr("ledger.clock.datetime", Stopped)


def living_in(zone, phone: Phone, name="tortuga"):
    phone.client.set_cookie("zone", zone, path=f"/c/{name}/")
    assert phone.open(f"/c/{name}/").status == 200
    return phone


def time_of_a_note(server, phone, name="tortuga"):
    form = phone.open(f"/c/{name}/do/note")
    assert "Recorded." in form.send("command", text="Fog", warband="Sea Hounds").text
    return server.site(name).campaign.log()[-1].recorded


@pytest.mark.usefixtures("near_midnight")
def test_each_club_records_in_its_referee_s_time_even_after_a_restart(server, tortuga):
    shutil.copy(tortuga.path, server.folder / "other.keelbook")
    player = living_in("Asia/Tokyo", server.player("Sea Hounds"))
    living_in("Europe/Moscow", server.referee())
    other = living_in("America/Lima", server.referee("other"), "other")
    server.restart()
    assert time_of_a_note(server, player).isoformat() == "2040-03-06T01:30:00+03:00"
    assert time_of_a_note(server, other, "other").isoformat() == "2040-03-05T17:30:00-05:00"
    assert "2040-03-06" in player.open("/c/tortuga/aftermath").response.text


def test_a_player_s_zone_will_do_at_first_but_never_a_spectator_s_or_nonsense(server):
    club = server.clubs.called("tortuga")
    living_in("Asia/Tokyo", server.spectator())
    living_in("Mars/Olympus", server.referee())
    assert club.zone is None
    living_in("Asia/Calcutta", server.player("Sea Hounds"))
    assert club.zone.key == "Asia/Calcutta"


@pytest.mark.skipif(os.name != "posix", reason="Windows syncs no folder.")
def test_the_old_season_s_copy_and_its_folder_are_synced_before_its_file_is_replaced(server, monkeypatch):
    plan = server.referee().open("/c/tortuga/season").send("season")
    live, kept, synced = server.folder / "tortuga.keelbook", server.folder / "earlier-seasons", set()
    old = live.stat().st_ino

    def fsync(descriptor):
        if live.stat().st_ino == old and kept.exists():
            synced.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", fsync)
    plan.send("season", action="save")
    (copy,) = kept.iterdir()
    assert {each.stat().st_ino for each in (copy, kept, server.folder)} <= synced
