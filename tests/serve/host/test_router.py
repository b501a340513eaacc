"""Who gets through to a hosted campaign."""

import shutil

import pytest

NOTE = {"warband": "Sea Hounds", "text": "Seen from afar"}


def answer(phone, name, path):
    reply = phone.client.get(f"/c/{name}{path}")
    return reply.status_code, list(reply.headers), reply.data


def damage(server):
    server.restart()
    path = server.folder / "tortuga.keelbook"
    path.write_bytes(path.read_bytes().replace(b"Sea Hounds", b"Sea Hounda"))


@pytest.mark.parametrize("path", ["/", "/log", "/checkpoint", "/static/app.css", "/in/wrong", "/nowhere"])
def test_a_stranger_cannot_tell_a_private_or_damaged_campaign_from_none(server, path):
    server.referee()
    stranger = server.stranger()
    none = answer(stranger, "nothing", path)
    assert none[0] == 404
    assert answer(stranger, "tortuga", path) == answer(stranger, "other", path) == none
    damage(server)
    assert answer(stranger, "tortuga", path) == none


def test_a_player_records_and_a_spectator_only_reads(server):
    player, spectator = server.player("Sea Hounds"), server.spectator()
    form = player.open("/c/tortuga/do/note")
    assert "Recorded." in form.send("command", NOTE).text
    assert NOTE["text"] in spectator.open("/c/tortuga/log").text
    assert spectator.client.post("/c/tortuga/do/note", data=form.fields("command")).status_code == 403


def test_a_player_who_opens_the_spectators_link_stays_a_player(server):
    player, link = server.player("Sea Hounds", "Olga"), server.site().keyring.add(None, spectator=True)
    assert player.open(f"/c/tortuga/in/{link.token}").html.select_one(".who").text == "Olga"


def test_a_link_and_its_cookie_give_nothing_in_another_campaign(server):
    server.referee()
    referee = server.referee("other")
    cookie = referee.client.get_cookie("__Secure-keelbook", path="/c/other/")
    assert (cookie.secure, cookie.http_only) == (True, True)
    referee.client.set_cookie(cookie.key, cookie.value, path="/c/tortuga/")
    assert referee.open("/c/tortuga/").status == referee.open(f"/c/tortuga/in/{referee.token}").status == 404


def test_a_campaign_that_its_referee_has_opened_is_read_without_a_link(server):
    server.site().keyring.set_public(True)
    server.restart()
    assert "Sea Hounds" in server.stranger().open("/c/tortuga/").text


def test_links_outlast_a_restart_and_no_file_holds_one(server):
    phones = [server.referee(), server.player("Sea Hounds"), server.spectator()]
    tokens = [server.key.renew(), *(phone.token for phone in phones)]
    server.restart()
    assert [phone.open("/c/tortuga/").status for phone in phones] == [200] * 3
    stored = b"".join(path.read_bytes() for path in server.folder.rglob("*") if path.is_file())
    assert not [token for token in tokens if token.encode() in stored]


def test_a_stored_hash_is_no_link(server):
    kept = server.site().keyring.referee.token
    assert server.stranger().open(f"/c/tortuga/in/{kept}").status == 404


def test_a_damaged_campaign_takes_down_only_itself(server):
    ours, theirs = server.referee(), server.referee("other")
    damage(server)
    page = ours.open("/c/tortuga/")
    assert (page.status, "cannot be read" in page.text) == (503, True)
    assert theirs.open("/c/other/").status == 200


def test_links_do_not_pass_to_another_campaign_that_takes_the_file_s_name(server):
    referee = server.referee()
    server.restart()
    shutil.copy(server.folder / "other.keelbook", server.folder / "tortuga.keelbook")
    assert referee.open("/c/tortuga/").status == 404


def test_the_next_season_keeps_the_address_and_the_links(server):
    referee, player = server.referee(), server.player("Sea Hounds")
    before = server.site().served
    page = referee.open("/c/tortuga/season").send("season").send("season", action="save")
    assert (page.response.request.path, server.site().served != before) == ("/c/tortuga/", True)
    server.restart()
    assert player.open("/c/tortuga/").html.find(id="officers")
    assert [path.name for path in (server.folder / "earlier-seasons").iterdir()] == [
        f"tortuga-{before}.keelbook"
    ]
