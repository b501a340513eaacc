"""What a host says and does in place of the laptop."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from keelbook import Campaign
from projections.record.verification import SOUND
from tests.serve.host.server import handed_out

AT = "/c/tortuga"


@pytest.fixture
def referee(server):
    return server.referee()


def loot(phone, gold=5):
    return phone.open(f"{AT}/do/loot").send("command", warband="Sea Hounds", gold=str(gold))


def test_no_page_speaks_of_the_laptop_or_names_a_file(server, referee):
    shutil.copy(server.folder / "other.keelbook", server.folder / "tortuga-LAPTOP.keelbook")
    assert "Recorded" in loot(referee).text
    for path in ("/", "/backups", "/links", "/verify", "/downloads", "/more", "/merge"):
        page = referee.open(AT + path)
        assert page.status == 200
        assert "laptop" not in page.response.text.lower(), path
        assert str(server.folder) not in page.response.text, path


def test_a_referee_cannot_name_a_folder_or_salvage(server, referee, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    fields = dict(referee.open(f"{AT}/turn").fields("turn")) | {"folder": str(stick)}
    for path in ("/backups", "/salvage"):
        assert referee.client.post(AT + path, data=fields).status_code == 403
    assert server.site().campaign.backups().second_folder is None


@pytest.mark.parametrize("mishap", ["damaged", "gone", "swapped"])
def test_trouble_with_the_open_file_names_no_path(server, referee, mishap):
    form, path = referee.open(f"{AT}/turn"), server.folder / "tortuga.keelbook"
    content = path.read_bytes().replace(b"Sea Hounds", b"Sea Pounds")
    path.rename(server.folder / "aside")
    if mishap != "gone":
        path.write_bytes(content if mishap == "damaged" else (server.folder / "other.keelbook").read_bytes())
    for page in (referee.open(f"{AT}/"), referee.open(f"{AT}/verify"), form.send("turn")):
        assert page.status == 503
        assert "whoever runs" in page.text
        assert str(server.folder) not in page.response.text
        assert not page.html.find(id="salvage")


def test_a_swapped_file_gets_links_of_its_own(server, referee):
    (server.folder / "other.keelbook").replace(server.folder / "tortuga.keelbook")
    desk = server.operator()
    page = desk.phone.open(f"{desk.response.request.path}/c/tortuga")
    assert server.stranger().open(handed_out(page.send("referee", action="referee"))).status == 200
    assert referee.open(f"{AT}/").status == 404


def test_a_failed_backup_is_told_without_its_folder(server, referee):
    (server.folder / "tortuga.backups").write_text("in the way")
    saved = loot(referee)
    assert "could not make a backup" in saved.text
    undone = referee.open(saved.html.find("a", string="Undo")["href"]).send(
        "undo", reason="a slip", action="save"
    )
    assert undone.html.find(role="alert")
    assert str(server.folder) not in saved.response.text + undone.response.text


def test_a_bad_copy_is_refused_by_its_own_name(server, referee, tortuga):
    whole = tortuga.path.read_bytes()
    for content in (b"no", whole[:9000], whole.replace(b"Sea Hounds", b"Sea Pounds")):
        page = referee.open(f"{AT}/merge").send("merge", file=(io.BytesIO(content), "mine.keelbook"))
        said = page.html.find(role="alert").text
        assert "mine.keelbook" in said
        assert "/" not in said


def test_every_cookie_is_secure_and_for_one_campaign(referee):
    fields = dict(referee.open(f"{AT}/turn").fields("turn"))
    replies = referee.client.post(f"{AT}/turn", data=fields), referee.client.get(f"{AT}/lang/ru")
    cookies = [cookie for reply in replies for cookie in reply.headers.getlist("Set-Cookie")]
    assert {cookie.partition("=")[0] for cookie in cookies} >= {"done", "lang"}
    assert all("; Secure" in cookie and f"Path={AT}/" in cookie for cookie in cookies)


def test_last_seasons_form_does_nothing_in_the_next(server, referee):
    player = server.player("Sea Hounds")
    old = player.open(f"{AT}/do/loot")
    plan = referee.open(f"{AT}/season").send("season", action="preview")
    for _tap in range(2):
        assert plan.send("season", action="save").response.request.path == f"{AT}/"
    campaign = server.site().campaign
    begun = campaign.checkpoint()
    assert len(campaign.earlier_seasons()) == 1
    assert "opened in the last season" in old.send("command", warband="Sea Hounds", gold="5").text
    assert campaign.checkpoint() == begun
    assert (
        player.open(f"{AT}/").html.find(id="notes")["data-owner"] != old.html.find(id="notes")["data-owner"]
    )
    assert "Recorded" in loot(player).text


def test_a_spectator_is_called_one_and_not_told_to_hide_his_link(server):
    spectator = server.spectator()
    page = spectator.open(f"{AT}/in/{spectator.token}")
    assert page.html.find(class_="who").text == "Spectator"
    assert not page.html.find(id="own-link")


def test_a_download_is_whole_while_others_record(server, referee, tmp_path):
    def record():
        with Campaign(server.folder / "tortuga.keelbook") as rival:
            for _entry in range(15):
                rival.apply([{"do": "loot", "warband": "Sea Hounds", "gold": 1}] * 2)

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(record)
        copies = [referee.client.get(f"{AT}/download/campaign.keelbook").data for _copy in range(6)]
    writing.result()
    for content in copies:
        (path := tmp_path / "copy.keelbook").write_bytes(content)
        with Campaign(path) as copy:
            assert server.site().campaign.relation_to(copy.checkpoint()) in SOUND
