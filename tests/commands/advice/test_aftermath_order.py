"""A capture that is typed after what it would have changed says so, and offers the move."""

from keelbook.cli.applying import receipts_as_text
from projections.replay.world import World
from tests.commands.scenes import capture, fight, injury, muster
from tests.support import do, man, officer


def test_a_treasurers_capture_after_the_loot_offers_the_move_that_takes_his_share_back(campaign):
    muster(campaign, nation="dutch", ability="treasurer")
    campaign.apply([fight(), do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})])
    receipt, gold = campaign.record(capture("Cap")), campaign.sheet("Us").gold
    assert "keelbook move --entry 5 --as-of 3" in receipts_as_text([receipt])
    campaign.record(receipt.fix)
    assert campaign.sheet("Us").gold == gold - 7


def test_a_surgeons_capture_after_his_treatment_offers_the_move_that_undoes_it(campaign):
    muster(campaign, man("Doc", ability="surgeon"), man("Tom"))
    campaign.apply([fight("Tom"), injury("Tom", 1, 5, misses=2)])
    campaign.record(campaign.record(capture("Doc")).fix)
    assert officer(campaign, "Tom").status == "dead"


def test_a_capture_that_changes_nothing_earlier_offers_nothing(campaign):
    muster(campaign, man("Tom"), nation="dutch", ability="treasurer")
    campaign.apply([fight(), do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})])
    assert campaign.record(capture("Tom")).fix is None


def test_trying_the_other_order_does_not_replay_what_came_before_the_battle(campaign, monkeypatch):
    muster(campaign, nation="dutch", ability="treasurer")
    campaign.apply([fight(), do("loot", warband="Us", gold=30, dice={"treasurer": [3, 4]})])
    campaign.sheet("Us")
    applied, apply = set(), World.apply
    monkeypatch.setattr(World, "apply", lambda world, e: applied.add(e.stamp.entry) or apply(world, e))
    script = [
        fight(name="Cove"),
        do("loot", warband="Us", gold=9, dice={"treasurer": [1, 1]}),
        capture("Cap"),
    ]
    assert campaign.apply(script)[-1].fix
    assert 5 in applied and 1 not in applied
