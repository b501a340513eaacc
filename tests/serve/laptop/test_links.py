"""Handing out links, and keeping them secret."""

import pytest

from keelbook.web.keyring import Keyring

LOOT = {"warband": "Sea Hounds", "gold": "7"}


def invite(room, name, warband=""):
    return room.referee().open("/links").send("invite", name=name, warband=warband, action="invite")


@pytest.mark.parametrize("name", ["Оля", "<script>alert(1)</script>", "\"'&{{7*7}}"])
def test_a_link_made_on_the_page_records_under_its_name_until_it_is_revoked(room, name):
    page = invite(room, name, room.id("Sea Hounds"))
    assert (page.html.h3.text.strip(), page.html.main.script) == (name, None)
    phone = room.visitor()
    phone.open(page.html.find(id="link-1")["value"])
    phone.open("/do/loot").send("command", LOOT)
    assert room.campaign.log()[-1].by == name
    form, before = phone.open("/do/loot"), room.campaign.checkpoint()
    page.send("player-1", action="revoke").send("player-1", action="revoke-now")
    assert (form.send("command", LOOT).status, room.campaign.checkpoint()) == (403, before)
    assert phone.open(page.html.find(id="link-1")["value"]).status == 403


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\u200bb", " ОЛЯ ", "referee", "Судья"])
def test_a_name_must_be_visible_and_nobody_elses(room, name):
    invite(room, "Оля")
    assert (invite(room, name).status, len(room.keyring.links)) == (422, 2)


def test_rebinding_takes_effect_at_once_and_outlives_the_server(room, tmp_path):
    phone = room.player("Zeeleeuwen")
    assert phone.open("/do/sailors").send("command", warband="Sea Hounds", change="1").status == 403
    room.referee().open("/links").send("player-1", warband=room.id("Sea Hounds"), action="bind")
    assert phone.open("/do/loot").send("command", LOOT).status == 200
    assert Keyring("test", tmp_path / "config").links == room.keyring.links


def test_replacing_the_referees_link_keeps_in_only_the_browser_that_did_it(room):
    old, other = room.keyring.referee, room.referee()
    assert room.referee().open("/links").send("referee", action="replace").status == 200
    assert (other.open("/links").status, other.open(f"/in/{old.token}").status) == (403, 403)


def test_only_the_referee_sees_or_changes_links(room):
    player, links = room.player("Sea Hounds"), list(room.keyring.links)
    for phone in (player, room.visitor()):
        page = phone.open("/links")
        assert (page.status, [link for link in links if link.token in page.response.text]) == (403, [])
        form = {"csrf_token": phone.open("/do/loot").fields("command")["csrf_token"], "action": "replace"}
        assert phone.client.post("/links", data=form).status_code == 403
    assert room.keyring.links == links


def test_no_secret_reaches_the_campaign_or_an_export(room, tmp_path):
    room.player("Sea Hounds").open("/do/loot").send("command", LOOT)
    room.referee().open("/do/turn").send("command")
    assert len(room.campaign.log()) == 45
    for form in ("jsonl", "sqlite"):
        room.campaign.export(tmp_path / f"export.{form}", form)
    secrets = [room.keyring.secret, *(link.token for link in room.keyring.links)]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    telling = [path for path in files if any(secret.encode() in path.read_bytes() for secret in secrets)]
    assert telling == [tmp_path / "config" / "links-test.json"]


def test_only_the_link_just_made_is_unfolded(room):
    invite(room, "Игрок 1")
    (shown,) = invite(room, "Игрок 2").html.select("details[open] input")
    assert shown["value"].endswith(room.keyring.named("Игрок 2").token)
    assert not room.referee().open("/links").html.select("details[open]")


def test_revoking_the_link_just_made_unfolds_no_other(room):
    invite(room, "Игрок 1")
    assert not invite(room, "Игрок 2").send("player-2", action="revoke-now").html.select("details[open]")
