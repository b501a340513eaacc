"""A confirmation stands exactly while the figures that it covered do."""

import shutil

import pytest

from keelbook import Campaign, NotAllowed, Player
from ledger.model.mends import Mend
from tests.commands.scenes import capture, fight, hire, injury, luck, muster
from tests.support import do, found, man, refusal

CONFIRM = do("confirm", battle="Reef", warband="Them")


def loot(gold):
    return do("loot", warband="Us", gold=gold)


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="misheard", **more)


def confirmed_by(campaign, at=None):
    return campaign.battles(at)[0].confirmed_by


@pytest.fixture
def agreed(campaign):
    """Entry 3 is the battle, 4 an injury, 5 the loot and 6 the confirmation."""
    muster(campaign)
    campaign.apply([fight("Thug", winner="Us"), injury("Thug", 6, outcome="recovered"), loot(30), CONFIRM])
    return campaign


def test_it_counts_from_its_own_entry_on(agreed):
    assert (confirmed_by(agreed, 5), confirmed_by(agreed)) == ((), ("Them",))


@pytest.mark.parametrize(
    "change",
    [
        loot(1),
        luck(gain=1),
        do("xp", officer="Foe", gain=1),
        capture("Thug", "Us"),
        correct(5, loot(35)),
        correct(4, injury("Thug", 5, outcome="recovered")),
        correct(3, fight("Thug", winner="Them")),
        do("side", battle="Reef", out=["Foe"]),
    ],
)
def test_it_lapses_when_any_sides_figures_change_and_stands_again_if_that_is_undone(agreed, change):
    agreed.record(change)
    (lapsed,) = agreed.battles()[0].confirmations
    assert (confirmed_by(agreed), lapsed.changed_in) == ((), (7,))
    agreed.record(do("undo"))
    assert confirmed_by(Campaign(agreed.path)) == ("Them",)


def test_a_lapse_says_what_changed(agreed):
    agreed.record(correct(5, loot(35)))
    (lapsed,) = agreed.battles()[0].confirmations
    assert (lapsed.gone, lapsed.come) == (("Us: loot, 30 gold",), ("Us: loot, 35 gold",))


@pytest.mark.parametrize(
    "change",
    [
        do("buy", warband="Us", item="Rope", price=2),
        hire(dice={"joining": 2}),
        do("rename", officer="Thug", name="Brute"),
        correct(1, found("Us", "english", man("Cap"), gold=500)),
        correct(5, loot(10), loot(20)),
        do("turn"),
    ],
)
def test_shopping_hiring_names_and_balances_are_no_part_of_it(agreed, change):
    agreed.record(change)
    assert confirmed_by(agreed) == ("Them",)


def test_no_correction_renews_it_or_is_blocked_by_it(agreed):
    assert "cannot confirm" in str(refusal(agreed, correct(6, CONFIRM)))
    agreed.record(correct(3, also=[{"entry": 4, "with": []}]))
    assert agreed.battles() == []
    agreed.record(do("undo"))
    assert confirmed_by(agreed) == ("Them",)


def test_only_that_sides_player_confirms_and_the_referee_is_marked(agreed):
    us = Player("Ann", "w:1.1")
    with pytest.raises(NotAllowed):
        agreed.apply([CONFIRM], player=us)
    agreed.apply([CONFIRM | {"warband": "Us"}], player=us)
    marks = [(each.warband, each.by_referee) for each in agreed.battles()[0].confirmations]
    assert marks == [("Us", False), ("Them", True)]


def test_it_needs_a_side_of_a_battle_that_has_ended(agreed):
    agreed.apply([found("Others", "dutch", man("Piet")), fight(name="Cove", open=True)])
    assert "not a side" in str(refusal(agreed, CONFIRM | {"warband": "Others"}))
    assert "no result yet" in str(refusal(agreed, CONFIRM | {"battle": "Cove"}))
    assert "never late" in str(refusal(agreed, CONFIRM | {"as_of": 5}))


def test_it_comes_through_a_merge(campaign, tmp_path):
    muster(campaign)
    with Campaign(shutil.copy(campaign.path, tmp_path / "home.keelbook")) as home:
        home.apply([hire(dice={"joining": 2}), fight(), do("xp", officer="Finn", gain=1), CONFIRM])
    campaign.record(found("Others", "dutch", man("Piet")))
    campaign.merge(home.path)
    assert confirmed_by(campaign) == ("Them",)


CREW = [
    do("sailors", warband="Them", change=9, price=0),
    do("ship", warband="Them", name="Tern", model="sloop", price=0, guns=2),
]
LOSS, PRIZE = do("sailors", warband="Them", change=-1), do("prize", warband="Us", from_="Them")


@pytest.mark.parametrize("change", [PRIZE, correct(6, LOSS | {"change": -9})])
def test_it_covers_prizes_and_lost_sailors(campaign, change):
    muster(campaign)
    campaign.apply([*CREW, fight(), LOSS, CONFIRM, CREW[0]])
    assert confirmed_by(campaign) == ("Them",)
    campaign.record(change)
    assert confirmed_by(campaign) == ()


def test_one_from_before_they_were_covered_compares_only_its_own_kinds(campaign, monkeypatch):
    muster(campaign)
    campaign.apply([*CREW, fight()])
    with monkeypatch.context() as earlier:
        earlier.setattr("commands.engine.entry_writer.COMMAND_VERSION", int(Mend.LEAGUE_RULES))
        campaign.record(CONFIRM)
    campaign.apply([LOSS, PRIZE, correct(3, CREW[0] | {"change": 8}), CONFIRM | {"warband": "Us"}])
    assert confirmed_by(campaign) == ("Us", "Them")
    assert campaign.record(do("turn"), dry_run=True).unconfirmed == ()
    campaign.record(loot(5))
    assert [each.come for each in campaign.battles()[0].confirmations] == [("Us: loot, 5 gold",)] * 2
