"""Whether an author came through a personal link, or is only a typed name."""

import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from exports.as_json import to_json
from exports.chat.card import card_as_text
from keelbook import Campaign, InvalidInput
from keelbook.cli import cli
from tests.commands.scenes import muster
from tests.support import do
from tests.web.phones import Room
from tools.freeze import FROZEN

GIFT = do("adjust", warband="Them", gold=5, reason="a bet", by="Ann")


@pytest.fixture
def room(campaign, tmp_path):
    """Entry 3 is by Ann's link, and 4 only under her name."""
    muster(campaign)
    room = Room(campaign, tmp_path)
    room.player("Them", "Ann").open("/do/adjust").send("command", warband="Them", gold="1", reason="rum")
    campaign.record(GIFT)
    return room


def test_cards_and_the_log_tell_a_link_from_a_typed_name(room):
    campaign = room.campaign
    assert [each["by_link"] for each in json.loads(to_json(campaign.log(after=2)))] == [True, False]
    assert "Ann (by personal link)" in room.visitor().open("/entry/3").text
    room.referee().open("/entry/4").send("dispute", claim="no bet")
    campaign.record(do("settle", dispute=5, verdict="it stands", by="Referee"))
    card = card_as_text(campaign.card(4))
    for words in (
        "Ann (only a typed name)",
        "#5, Referee, by personal link",
        "#6, Referee, only a typed name",
    ):
        assert words in card


def test_the_audit_keeps_a_typed_name_apart(room):
    assert [(each.by_link, each.entries) for each in room.campaign.audit().authors if each.by] == [
        (True, 1),
        (False, 1),
    ]
    page = room.visitor().open("/audit").text
    assert "Ann (by personal link): 1 entry" in page and "Ann (only a typed name): 1 entry" in page


def test_the_database_has_it(room, tmp_path):
    room.campaign.record(do("undo", entry=3))
    room.campaign.export(out := tmp_path / "out.db", "sqlite")
    with closing(sqlite3.connect(out)) as db:
        assert db.execute("select by_link from entries where author = 'Ann' order by id").fetchall() == [
            (1,),
            (0,),
        ]
        assert db.execute("select author, by_link from earlier_versions").fetchall() == [("Ann", 1)]


def test_a_script_a_flag_or_a_visitors_form_cannot_claim_a_link(room):
    campaign, before = room.campaign, room.campaign.checkpoint()
    with pytest.raises(InvalidInput, match="by_link"):
        campaign.apply_script(json.dumps(GIFT | {"by_link": True}))
    typed = [
        "-f",
        str(campaign.path),
        "adjust",
        "--warband",
        "Them",
        "--gold",
        "1",
        "--reason",
        "rum",
        "--by",
        "Ann",
    ]
    assert CliRunner().invoke(cli, [*typed, "--by-link"]).exit_code == 2
    form = {"warband": "Them", "gold": "1", "reason": "rum", "by": "Ann", "by_link": "true"}
    assert room.visitor().open("/do/adjust").send("command", form).status == 403
    assert campaign.checkpoint() == before
    assert CliRunner().invoke(cli, typed).exit_code == 0
    room.player("Them", "Bob").open("/do/adjust").send("command", form)
    assert [(each.by, each.by_link) for each in campaign.log(after=4)] == [("Ann", False), ("Bob", True)]


@pytest.mark.parametrize("on_the_page", [True, False])
def test_a_merge_keeps_what_the_other_copy_recorded(room, tmp_path, on_the_page):
    with Campaign(shutil.copy(room.campaign.path, tmp_path / "other.keelbook")) as other:
        other.apply([GIFT | {"gold": 7}], by_link=True)
        other.apply([GIFT | {"gold": 8}])
    if on_the_page:
        file = io.BytesIO(other.path.read_bytes()), "other.keelbook"
        phone = room.referee()
        phone.open("/merge").send("merge", file=file, action="preview").send("merge", action="save")
    else:
        room.campaign.merge(other.path, by="Referee")
    assert [each.by_link for each in room.campaign.log(after=4)] == [True, False, on_the_page]


def test_an_entry_of_the_first_release_cannot_say(tmp_path):
    with Campaign(shutil.copy(FROZEN / "format-1.keelbook", tmp_path)) as old:
        signed = [each for each in old.log() if each.by]
        assert {each.by_link for each in signed} == {None}
        assert "link or typed name was not recorded" in card_as_text(old.card(signed[0].entry))
