import io

import pytest

from keelbook import Campaign
from keelbook.serve.host import operator_pages
from tests.serve.host.server import handed_out
from tests.web.test_backups_page import press


@pytest.fixture
def desk(server):
    return server.operator()


def files(server):
    return {path.name for path in server.folder.iterdir()} - {".links"}


def about(desk, name="tortuga"):
    return desk.phone.open(f"{desk.response.request.path}/c/{name}")


def upload(desk, content, name="club.keelbook"):
    return desk.send("upload", action="upload", file=(io.BytesIO(content), name))


def record(server, gold):
    campaign = server.site().campaign
    campaign.apply(
        [{"do": "loot", "warband": campaign.sheets()[0].id, "gold": gold, "note": f"chest {gold}"}]
    )


def damage(server, text):
    server.clubs.close()
    path = server.folder / "tortuga.keelbook"
    path.write_bytes(path.read_bytes().replace(text, text.upper()))


def test_a_wrong_token_gets_the_answer_for_no_page(server, desk):
    stranger, before = server.stranger(), files(server)
    nothing = stranger.open("/nothing")
    for path in ("/operator/wrong", "/operator/wrong/c/tortuga", "/operator/wrong/c/absent"):
        sent = stranger.client.post(path, data=dict(desk.fields("create")) | {"action": "take off"})
        assert (sent.status_code, sent.text) == (404, nothing.response.text)
        assert stranger.open(path).response.text == nothing.response.text
    assert files(server) == before


@pytest.mark.parametrize("name", ["../../Тортуга", "<b>con</b>"])
def test_a_new_campaign_has_its_name_and_a_link_that_is_shown_once(server, desk, name):
    before = files(server)
    made = desk.send("create", name=name, action="create")
    link = handed_out(made)
    (file,) = files(server) - before
    assert file.removesuffix(".keelbook").isalnum()
    assert made.response.headers["Cache-Control"] == "no-store"
    assert not desk.phone.open(made.response.request.full_path).html.find(id="new-link")

    again = desk.send("create", name=name, action="create")
    assert "not shown again" in again.text
    assert files(server) - before == {file}
    front = server.stranger().open(link)
    assert front.html.find(class_="brand").text == name
    assert front.html.find(class_="who").text == "Referee"
    token = link.rpartition("/")[2].encode()
    assert not any(token in path.read_bytes() for path in server.folder.rglob("*") if path.is_file())


def test_a_double_tap_shows_the_link_of_the_one_campaign_that_it_made(server, desk):
    before = files(server)
    first = dict(desk.fields("create")) | {"name": "Tortuga", "action": "create"}
    desk.phone.client.post(desk.response.request.path, data=first)
    assert server.stranger().open(handed_out(desk.send("create", first))).status == 200
    assert len(files(server) - before) == 1


def test_an_empty_name_is_refused(server, desk):
    before = files(server)
    assert desk.send("create", name=" ", action="create").status == 422
    assert files(server) == before


@pytest.mark.parametrize("kind", ["file", "archive", "club file"])
def test_an_upload_has_the_same_checkpoint(server, desk, tortuga, tmp_path, kind):
    tortuga.export(archive := tmp_path / "archive", "txt" if kind == "club file" else "jsonl")
    link = handed_out(
        upload(desk, (archive if kind in ("archive", "club file") else tortuga.path).read_bytes())
    )
    phone = server.stranger()
    phone.open(link)
    assert phone.open(link.partition("/in/")[0] + "/checkpoint").text == tortuga.checkpoint()
    assert "a copy of the same campaign" in desk.phone.open(desk.response.request.path).text


def test_a_bad_upload_leaves_nothing_behind(server, desk, tortuga, tmp_path):
    tortuga.export(archive := tmp_path / "archive.jsonl", "jsonl")
    whole, before = tortuga.path.read_bytes(), files(server)
    for content in (
        b"",
        b"\xff\xd8 a photo",
        whole[:9000],
        whole.replace(b"Sea Hounds", b"Bulls"),
        archive.read_bytes()[:-200],
    ):
        refused = upload(desk, content, "mine.bin")
        said = refused.html.find(role="alert").text
        assert refused.status == 422
        assert "mine.bin" in said
        assert str(server.folder) not in said
        assert files(server) == before


def test_an_oversized_upload_is_told_the_limit(desk, monkeypatch):
    monkeypatch.setattr(operator_pages, "LARGEST_COPY", 2**20)
    refused = upload(desk, bytes(2**20 + 1))
    assert refused.status == 413
    assert "at most 1 MB" in refused.text


def test_a_file_put_there_by_hand_is_listed_and_gets_a_link(server, desk):
    Campaign.create(server.folder / "наш клуб #1.keelbook", name="By hand").close()
    (server.folder / "photo.keelbook").write_text("no")
    listed = desk.phone.open(desk.response.request.path)
    assert "photo.keelbook The file cannot be opened" in listed.text
    page = desk.phone.open(listed.html.select_one('a:-soup-contains("By hand")')["href"])
    assert "no referee's link yet" in page.text
    assert server.stranger().open(handed_out(page.send("referee", action="referee"))).status == 200


def test_a_new_referees_link_shuts_out_the_old_one_and_no_player(server, desk):
    old, player = server.referee(), server.player("Sea Hounds")
    page, other_tab = about(desk), about(desk)
    link = handed_out(page.send("referee", action="referee"))
    page.send("referee", action="referee")
    assert other_tab.send("referee", action="referee").status == 422
    assert old.open("/c/tortuga/").status == 404
    assert player.open("/c/tortuga/").status == server.stranger().open(link).status == 200


def test_salvage_shows_what_is_lost_and_keeps_the_links_and_the_damaged_file(server, desk):
    player, sound = server.player("Sea Hounds"), server.site().campaign.checkpoint()
    record(server, 77)
    damage(server, b"chest 77")
    wreck = (server.folder / "tortuga.keelbook").read_bytes()
    assert "The file is damaged" in desk.phone.open(desk.response.request.path).text
    seen = about(desk).send("salvage", action="examine")
    assert "CHEST 77" in seen.text
    assert player.open("/c/tortuga/").status == 503
    for _tap in range(2):
        assert "open again" in seen.send("salvage", action="salvage").text
    assert player.open("/c/tortuga/checkpoint").text == sound
    assert [path.read_bytes() for path in server.folder.glob("tortuga.backups/*-damaged.keelbook")] == [wreck]


def backups(desk):
    return desk.phone.open(about(desk).html.select_one('a:-soup-contains("Backups")')["href"])


def test_a_backup_is_put_back_only_over_the_file_that_was_seen(server, desk):
    player = server.player("Sea Hounds")
    record(server, 1)
    backed_up = server.site().campaign.checkpoint()
    record(server, 2)
    stale = press(backups(desk), "Put it back…")
    record(server, 3)
    assert "has changed since" in (again := stale.send("put-back")).text
    assert desk.phone.open(f"{backups(desk).response.request.path}?backup=../other.keelbook").status == 422
    assert "is in its place" in again.send("put-back").text
    assert player.open("/c/tortuga/checkpoint").text == backed_up


def test_last_seasons_backups_say_so_and_only_the_operator_puts_one_back(server, desk):
    referee, player, gone = server.referee(), server.player("Sea Hounds"), server.player("Zeeleeuwen", "Gone")
    record(server, 1)
    last = server.site().campaign.checkpoint()
    referee.open("/c/tortuga/season").send("season").send("season", action="save")
    server.site().keyring.revoke(server.site().keyring.named("Gone"))
    new, own = server.site().campaign.checkpoint(), referee.open("/c/tortuga/backups")
    assert "Season 1 (not the present season)" in own.text
    assert "Put it back" not in own.text
    address = own.html.find("a", string="Look at it")["href"].removesuffix("&to=look")
    assert "of another season" in referee.open(address).text
    asked = press(backups(desk), "Put it back…")
    assert "the whole of the present season" in asked.text
    listed = asked.send("put-back")
    assert player.open("/c/tortuga/checkpoint").text == last
    assert player.open("/c/tortuga/").html.find(id="officers")
    assert gone.open("/c/tortuga/").status == 404
    press(listed, "Put it back…", "Season 2").send("put-back")
    assert player.open("/c/tortuga/checkpoint").text == new


def test_a_hosted_referee_puts_a_backup_back(server):
    record(server, 1)
    backed_up, referee = server.site().campaign.checkpoint(), server.referee()
    record(server, 2)
    asked = press(referee.open("/c/tortuga/backups"), "Put it back…")
    assert str(server.folder) not in asked.response.text + asked.send("put-back").response.text
    assert referee.open("/c/tortuga/checkpoint").text == backed_up


def test_a_link_loses_a_warband_that_the_backup_does_not_have(server, desk):
    record(server, 1)
    officers = [{"name": "Ames", "rank": "veteran", "primary": "pistols", "secondary": "speed"}]
    server.site().campaign.apply(
        [
            {
                "do": "found",
                "warband": "Latecomers",
                "nation": "english",
                "gold": 100,
                "luck": 5,
                "officers": officers,
            }
        ]
    )
    server.player("Latecomers", "Ann")
    server.player("Sea Hounds", "Bob")
    press(backups(desk), "Put it back…").send("put-back")
    keyring = server.site().keyring
    assert keyring.named("Ann").warband is None
    assert keyring.named("Bob").warband


def test_a_campaign_is_taken_off_and_put_back_with_its_links(server, desk):
    player, page = server.player("Sea Hounds"), about(desk)
    page.send("take-off", action="take off")
    listed = page.send("take-off", action="take off")
    assert player.open("/c/tortuga/").text == player.open("/c/absent/").text
    server.restart()
    for _tap in range(2):
        assert listed.send("taken-off-1", action="put back").status == 200
    assert player.open("/c/tortuga/").status == 200


def test_a_damaged_campaign_and_one_taken_off_are_listed_by_name(server, desk):
    for name, title in (("tortuga", "The Main"), ("other", "The Keys")):
        server.site(name).campaign.apply([{"do": "title", "name": title}])
    damage(server, b"Sea Hounds")
    listed = about(desk, "other").send("take-off", action="take off")
    assert [each.text for each in listed.html.select("#campaigns :is(.name, h3)")] == ["The Main", "The Keys"]


def test_unreadable_links_stop_only_their_campaign(server, desk):
    other = server.referee("other")
    server.site().keyring.path.write_text("{")
    server.restart()
    assert other.open("/c/other/").status == 200
    assert "Delete that file" in about(desk).send("referee", action="referee").text
