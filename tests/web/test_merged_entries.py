"""The pages of the entries that a merge records."""

import shutil

from keelbook import Campaign
from tests.support import do


def test_the_entry_of_a_merge_has_a_page(room, tmp_path):
    with Campaign(shutil.copy(room.campaign.path, tmp_path / "home.keelbook")) as home:
        home.record(do("loot", warband="Sea Hounds", gold=3))
        entry = room.campaign.merge(home.path).entry
    for phone in (room.referee(), room.visitor()):
        page = phone.open(f"/entry/{entry}")
        assert (page.status, "Merges home.keelbook" in page.text) == (200, True)
    for more in ("correct", "move"):
        assert room.referee().open(f"/entry/{entry}/{more}").status < 500


def test_the_receipt_of_a_merge_offers_to_undo_it(room, tmp_path):
    gold = room.campaign.sheet("Sea Hounds").gold
    with Campaign(shutil.copy(room.campaign.path, tmp_path / "home.keelbook")) as home:
        home.record(do("adjust", warband="Sea Hounds", gold=3, reason="a find"))
        entry = room.campaign.merge(home.path).entry
    phone = room.referee()
    link = phone.open(f"/?recorded={entry}-{entry}").html.select_one(".notice.good").find("a", string="Undo")
    page = phone.open(link["href"])
    page.send(page.html.select_one("main form")["id"], action="save")
    assert room.campaign.sheet("Sea Hounds").gold == gold
