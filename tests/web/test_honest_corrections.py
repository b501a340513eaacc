"""What the pages say of an entry in the wrong order, and of what keeping everything would keep."""

from tests.commands.scenes import capture, fight, muster
from tests.support import do
from tests.web.phones import Room


def test_a_treasurers_capture_after_the_loot_offers_the_referee_the_move(campaign, tmp_path):
    muster(campaign, nation="dutch", ability="treasurer")
    campaign.apply([fight(), do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]}), capture("Cap")])
    room, gold, saved = Room(campaign, tmp_path), campaign.sheet("Us").gold, "/?recorded=5-5"
    told = room.player("Us").open(saved).html.find(class_="suggested-move")
    assert "entry 4 would have come out otherwise" in told.get_text() and not told.a
    referee = room.referee()
    move = referee.open(referee.open(saved).html.find(class_="suggested-move").a["href"])
    move.send("move", action="preview").send("move", action="save")
    assert campaign.sheet("Us").gold == gold - 7
    assert not referee.open(saved).html.find(class_="suggested-move")


def test_keeping_everything_shows_what_overspends_only_then(campaign, tmp_path):
    muster(campaign)
    campaign.apply([do("adjust", warband="Us", gold=gold, reason="fortune") for gold in (30, -960, -10)])
    (shown,) = Room(campaign, tmp_path).referee().open("/entry/3/undo").html.find_all(class_="also-kept")
    assert shown.a.get_text() == "#5" and "20" in shown.strong.get_text()


def test_the_editor_of_a_late_entry_leaves_out_its_place(campaign, tmp_path):
    muster(campaign)
    campaign.apply([do("turn"), do("adjust", warband="Us", gold=5, reason="fortune", as_of=2)])
    page = Room(campaign, tmp_path).referee().open("/entry/4/correct")
    parts = {part for each in page.html.find_all(attrs={"name": True}) for part in each["name"].split(".")}
    assert "gold" in parts and "as_of" not in parts
