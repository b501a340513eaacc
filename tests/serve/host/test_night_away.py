"""From the host to the launcher on a laptop, and back."""

import io
from contextlib import closing

import pytest
from werkzeug.http import parse_options_header

from keelbook import Campaign, StorageError
from keelbook.serve.laptop.server import Laptop
from keelbook.serve.laptop.start_page import campaigns_folder
from tests.serve.laptop.test_server import Browser

AT = "/c/tortuga"


def play_on_the_laptop(file, gold):
    browser = Browser()
    with closing(Laptop(0)) as laptop:
        assert file.name in [each["value"] for each in browser.open(laptop.start_link).select("button")]
        browser.open(laptop.start_link, open=file.name)
        form = browser.open(f"{laptop.url}/do/loot").find("form", id="command")
        hidden = {each["name"]: each["value"] for each in form.find_all("input", type="hidden")}
        assert (
            "Recorded"
            in browser.open(f"{laptop.url}/do/loot", **hidden, warband="Sea Hounds", gold=gold).text
        )


def test_a_night_on_the_laptop_is_merged_with_what_others_recorded_meanwhile(server, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "keelbook.serve.laptop.start_page.user_documents_path", lambda: tmp_path / "Documents"
    )
    referee, player = server.referee(), server.player("Sea Hounds")
    campaign = server.site().campaign
    before = campaign.sheet("Sea Hounds").gold
    steps = referee.open(
        referee.open(f"{AT}/more").html.select_one('a:-soup-contains("no internet")')["href"]
    )
    download = referee.client.get(steps.html.find(id="take-away")["href"])
    campaigns_folder().mkdir(parents=True)
    file = campaigns_folder() / parse_options_header(download.headers["Content-Disposition"])[1]["filename"]
    file.write_bytes(download.data)

    play_on_the_laptop(file, 30)
    player.open(f"{AT}/do/loot").send("command", warband="Sea Hounds", gold="7")
    seen_by_the_player = campaign.checkpoint()

    def preview():
        page = referee.open(steps.html.find(id="bring-back")["href"])
        return page.send("merge", file=(io.BytesIO(file.read_bytes()), file.name), action="preview")

    shown = preview()
    player.open(f"{AT}/do/loot").send("command", warband="Sea Hounds", gold="2")
    shown_again = shown.send("merge", action="save")
    assert campaign.sheet("Sea Hounds").gold == before + 9
    assert "Recorded" in shown_again.send("merge", action="save").text
    assert campaign.sheet("Sea Hounds").gold == before + 39
    assert player.client.get(f"{AT}/witness?checkpoint={seen_by_the_player}").json["lost"] == {}
    assert "holds nothing that this copy lacks" in preview().text
    assert player.open(f"{AT}/offline").status == 403


def test_a_copy_never_overwrites(tortuga, tmp_path):
    tortuga.copy_to(path := tmp_path / "copy.keelbook")
    with pytest.raises(StorageError, match="never overwritten"):
        tortuga.copy_to(path)
    with Campaign(path) as copy:
        assert copy.checkpoint() == tortuga.checkpoint()
