"""The rulings treasurer-share and naval-guns, also in a campaign that is older than they are."""

import pytest

from keelbook import Campaign
from ledger.model.mends import Mend
from ledger.model.rulings import Ruling, default_readings
from tests.commands.rules.market.test_ships import fit, ship, spent
from tests.commands.scenes import answer, capture, fight, muster, needs, unused
from tests.support import do, man, refusal
from tests.test_frozen import decided_otherwise

CAPACITY = do("remember", figures={"ships.sloop.most_guns": 6})


def ruling(name, reading, **more):
    return do("ruling", id=name, reading=reading, reason="agreed", **more)


def loot(gold, *faces, **more):
    return do("loot", warband="Us", gold=gold, dice={"treasurer": list(faces)} if faces else {}, **more)


def shares(campaign):
    return [line.change for line in campaign.why("Us", "gold").lines if 2 <= line.change <= 12]


@pytest.fixture
def dutch(campaign):
    muster(campaign, man("Penny", ability="treasurer"), nation="dutch")
    campaign.record(fight())
    return campaign


def test_a_treasurer_adds_once_to_a_battles_loot(dutch):
    dutch.record(loot(20, 3, 4))
    second = dutch.record(loot(30, 5, 6))
    assert (shares(dutch), unused(second)) == ([7], [("treasurer", "share-taken")] * 2)
    assert "once a battle" in dutch.record(loot(40)).lines[-1]
    assert needs(dutch) == []


def test_a_share_that_is_still_owed_is_the_battles_one_share(dutch):
    dutch.apply([loot(20), loot(30)])
    dutch.record(answer(dutch, dice={"treasurer": [1, 2]}))
    assert (shares(dutch), needs(dutch)) == ([3], [])


def test_each_battle_has_its_share_in_whatever_order_the_loot_is_typed(dutch):
    dutch.apply([loot(20, 3, 4), fight(name="Cove"), loot(20, 1, 1), loot(20, 6, 6, battle="Reef")])
    assert shares(dutch) == [7, 2]


def test_undoing_the_first_loot_gives_the_share_to_the_second(dutch):
    first, _second = dutch.apply([loot(20, 3, 4), loot(30, 5, 6)])
    dutch.record(do("undo", entry=first.entry))
    assert shares(dutch) == [11]


def test_by_the_other_reading_each_loot_has_a_share(dutch):
    dutch.apply([ruling("treasurer-share", "each-loot"), loot(20, 3, 4), loot(30, 5, 6)])
    assert shares(dutch) == [7, 11]


def test_by_the_other_reading_a_naval_officer_orders_any_number_of_guns(campaign):
    muster(campaign, ability="naval-officer")
    campaign.record(CAPACITY)
    assert refusal(campaign, ship(extra_guns=5)).rule == "A35"
    campaign.record(ruling("naval-guns", "any-number"))
    assert (spent(campaign, ship(extra_guns=5)), campaign.sheet("Us").ships[0].guns) == (100, 9)
    assert "any number" in campaign.log()[-1].lines[-1]


def test_any_number_holds_only_for_the_order_of_a_naval_officer_who_is_free(campaign):
    muster(campaign, ability="naval-officer")
    campaign.apply([CAPACITY, ruling("naval-guns", "any-number"), ship(extra_guns=2)])
    too_many = ship(name="Tern", extra_guns=5, gun_price=1)
    assert refusal(campaign, do("guns", warband="Us", change=1, price=5)).rule == "A35"
    assert refusal(campaign, too_many | {"warband": "Them"}).rule == "A35"
    assert refusal(campaign, capture("Cap"), too_many).rule == "A35"


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Typed before the two rulings, with all that has been mended since."""
    new = (Ruling.NAVAL_GUNS, Ruling.TREASURER_SHARE)
    readings = {key: value for key, value in default_readings().items() if key not in new}
    with monkeypatch.context() as then:
        then.setattr("ledger.storage.new_file.default_readings", lambda: readings)
        then.setattr("commands.engine.entry_writer.COMMAND_VERSION", Mend.LEAGUE_RULES - 1)
        campaign = Campaign.create(tmp_path / "old.keelbook")
        muster(campaign, man("Penny", ability="treasurer"), man("Chips", ability="carpenter"), nation="dutch")
        campaign.apply([fight(), loot(20, 3, 4), loot(30, 5, 6), ship(), fit("усил. корпус")])
        campaign.record(do("scrap", warband="Us", price=90, override="as played"))
    with campaign:
        yield campaign


def test_a_released_campaign_keeps_its_two_shares_through_a_correction(released):
    released.record(do("correct", entry=4, with_=[loot(25, 3, 4)], reason="misread"))
    assert (decided_otherwise(released), shares(released)) == ([], [7, 11])


def test_a_released_campaign_gets_one_share_from_now_on_and_is_told_why(released):
    receipts = released.apply([fight(name="Cove"), loot(20, 1, 1), loot(20)])
    assert (shares(released), needs(released)) == ([7, 11, 2], [])
    assert "once a battle" in receipts[-1].lines[-1]


def test_a_released_campaign_can_backdate_the_ruling(released):
    released.record(ruling("treasurer-share", "once-a-battle", since=3))
    assert shares(released) == [7]
