"""The story by battles, a receipt, and what stands in the way of an undo."""

import pytest

from tests.commands.scenes import fight, injury, muster
from tests.support import do, found, man
from tests.web.phones import Room


def loot(gold, **more):
    return do("loot", warband="Us", gold=gold, **more)


@pytest.fixture
def room(campaign, tmp_path):
    muster(campaign, man("Mate"))
    return Room(campaign, tmp_path)


def test_a_battle_shows_what_it_did_to_each_side_and_leads_to_every_entry(room):
    room.campaign.apply([fight("Cap", winner="Them"), injury("Cap", 1), loot(80)])
    room.campaign.record(do("correct", entry=5, with_=[loot(60)], reason="misread"))
    story = room.visitor().open("/battles")
    assert "Reef Won by: Them. Cap died. Mate is the captain. Us Gold +60 corrected Them" in story.text
    assert "#" not in story.text
    battle = story.phone.open(story.html.select_one("main a.item")["href"])
    assert [row["href"] for row in battle.html.select(".entries a")] == [f"/entry/{n}" for n in (3, 4, 5)]
    between = story.phone.open(story.html.select("main a.item")[-1]["href"])
    assert [row["href"] for row in between.html.select(".entries a")] == ["/entry/2", "/entry/1"]


def test_mine_leaves_out_others_games_and_earlier_turns_are_a_page_away(room):
    room.campaign.record(found("Gulls", "dutch", man("Gull")))
    for n in range(1, 8):
        room.campaign.apply([fight(name=f"Cove {n}"), do("turn")])
    room.campaign.record(do("battle", name="Key", warbands=["Them", "Gulls"]))
    phone = room.player("Us")
    mine = phone.open("/battles?mine=1")
    assert ("Key" in phone.open("/battles").text, "Key" in mine.text) == (True, False)
    earlier = phone.open(mine.html.find("a", string="Earlier turns")["href"])
    assert [each.text for each in earlier.html.select(".name")] == ["Cove 1"]


def test_a_receipt_offers_owed_only_for_the_readers_own_questions(room):
    room.campaign.record(fight("Thug"))
    receipts = [
        room.player(side, side).open("/log?recorded=3-3").html.find(id="receipt") for side in ("Us", "Them")
    ]
    assert [bool(each.find("a", string="Owed")) for each in receipts] == [False, True]


def test_a_blocked_preview_does_not_give_a_purchase_its_gold_back(room):
    gold = room.campaign.sheet("Us").gold
    room.campaign.apply([fight(), loot(50), do("buy", warband="Us", item="Crown", price=gold + 40)])
    page = room.referee().open("/entry/4/undo")
    assert f"Gold 10 {10 - 50} These are the figures if everything that was played is kept." in page.text


def test_a_player_is_led_to_undo_the_purchase_first(room):
    gold, phone = room.campaign.sheet("Us").gold, room.player("Us", "Ann")
    room.campaign.record(fight())
    spree = [loot(50, by="Ann"), do("buy", warband="Us", item="Crown", price=gold + 40, by="Ann")]
    room.campaign.apply(spree, by_link=True)
    page = phone.open("/entry/4/undo")
    assert "Undo those first" in page.text
    phone.open(page.html.find("a", string="Undo this first")["href"]).send("undo", action="save")
    phone.open("/entry/4/undo").send("undo", action="save")
    assert room.campaign.sheet("Us").gold == gold
