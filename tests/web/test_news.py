"""What others have recorded about a player's warband while he was away."""

import shutil

import pytest

from keelbook import Campaign
from tests.commands.scenes import fight, injury, muster
from tests.support import do
from tests.web.phones import Room


def gift(warband="Them", **more):
    return do("adjust", warband=warband, gold=5, reason="a bet", **more)


def shown(page):
    return [int(each["href"].rpartition("/")[2]) for each in page.html.select("#news a[href^='/entry/']")]


@pytest.fixture
def room(campaign, tmp_path):
    muster(campaign)
    return Room(campaign, tmp_path)


@pytest.fixture
def ann(room):
    """She has read all that there is."""
    phone = room.player("Them", "Ann")
    phone.open("/").send("read")
    return phone


def test_a_first_visit_shows_the_newest_and_links_the_rest(room):
    room.campaign.apply([gift()] * 6)
    phone = room.player("Them")
    assert shown(phone.open("/")) == [8, 7, 6]
    rest = phone.open(phone.open("/").html.find("a", string="More news")["href"])
    assert len(rest.html.select("main a.item")) == 7


def test_it_holds_what_others_did_to_her_warband_even_under_her_name(room, ann):
    room.campaign.apply([gift("Us"), gift(by="Ann")])
    room.campaign.apply([gift(by="Ann")], by_link=True)
    room.campaign.apply([do("undo", entry=5), gift(as_of=2)])
    assert shown(ann.open("/")) == shown(ann.open("/")) == [6, 7, 4]


def test_a_death_and_a_correction_come_before_later_trifles(room, ann):
    gold = room.campaign.sheet("Them").gold
    loot = do("loot", warband="Them", gold=50)
    room.campaign.apply([fight("Thug"), injury("Thug", 1), loot])
    room.campaign.record(do("correct", entry=5, with_=[loot | {"gold": 5}], reason="recounted"))
    room.campaign.apply([gift()] * 6)
    assert shown(ann.open("/"))[:3] == [6, 4, 12]
    said = f"The referee corrected your loot at Reef: 50 → 5. Gold {gold + 50} → {gold + 5}. Thug died."
    assert said in ann.open("/news").text


def test_she_is_told_the_verdict_on_her_dispute_of_anothers_entry(room, ann):
    room.campaign.record(gift("Us"))
    ann.open("/entry/3").send("dispute", claim="there was no bet")
    room.campaign.record(do("settle", dispute=4, verdict="there was"))
    assert shown(ann.open("/")) == [5]
    assert "The verdict: there was. The claim: there was no bet" in ann.open("/news").text


def test_a_merge_is_news(room, ann, tmp_path):
    other = Campaign(shutil.copy(room.campaign.path, tmp_path / "other.keelbook"))
    other.apply([gift("Us"), gift()])
    room.campaign.merge(other.path)
    assert shown(ann.open("/")) == [4]


def test_marking_covers_only_what_the_page_held_and_holds_on_every_device(room, ann, tmp_path):
    room.campaign.record(gift())
    left_open = ann.open("/")
    room.campaign.record(gift())
    tablet = room.visitor().come_in(room.keyring.named("Ann")).open("/")
    room.campaign.record(gift())
    assert shown(tablet.send("read")) == shown(left_open.send("read")) == [5]
    restarted = Room(room.campaign, tmp_path)
    assert shown(restarted.visitor().come_in(restarted.keyring.named("Ann")).open("/")) == [5]


@pytest.mark.parametrize("since", [0, 3])
def test_after_a_swap_for_an_older_file_nothing_is_taken_as_read(room, ann, tmp_path, since):
    older = Campaign(shutil.copy(room.campaign.path, tmp_path / "older.keelbook"))
    older.apply([gift(note="another")] * since)
    room.campaign.apply([gift(), gift()])
    left_open = ann.open("/")
    left_open.send("read")
    swapped = Room(older, tmp_path)
    phone = swapped.visitor().come_in(swapped.keyring.named("Ann"))
    front = phone.open("/")
    assert ("restored backup" in front.text, shown(front)) == (True, [5, 4, 3, 2][3 - since :][:3])
    assert front.send("read", seen=left_open.fields("read")["seen"]).status == 409
    assert phone.open("/").send("read").html.find(id="news") is None


def test_marks_that_cannot_be_read_only_show_the_news_again(room, ann, tmp_path):
    (tmp_path / "config" / "read-test.json").write_text("[1")
    assert shown(Room(room.campaign, tmp_path).player("Them", "Ann").open("/")) == [2]


def test_a_correction_shows_only_where_it_changed_something(campaign):
    muster(campaign)
    campaign.apply([fight("Thug"), injury("Thug", 1), do("turn"), fight(name="Cove")])
    seen = campaign.checkpoint()
    fixed = campaign.record(
        do("correct", entry=4, with_=[injury("Thug", 6, outcome="recovered")], reason="misread")
    )
    assert 6 in [each.entry for each in fixed.preview.changed]
    ours = campaign.sheet("Us").officers[0].name
    filters = [
        {"officer": "Thug"},
        {"warband": "Them"},
        {"officer": ours},
        {"officer": "Foe"},
        {"warband": "Us"},
    ]
    assert [campaign.log(**each)[-1].entry == 7 for each in filters] == [True, True, False, False, False]
    assert [len(campaign.news(seen, [name])) for name in ("Them", "Us")] == [1, 0]


@pytest.mark.parametrize("better", [fight(winner="Us"), fight(note="a misty day"), fight(name="Bar")])
def test_a_correction_of_a_battle_itself_is_news_to_both_sides(campaign, better):
    muster(campaign)
    campaign.record(fight())
    seen = campaign.checkpoint()
    campaign.record(do("correct", entry=3, with_=[better], reason="misheard"))
    assert [len(campaign.news(seen, [name])) for name in ("Them", "Us")] == [1, 1]
