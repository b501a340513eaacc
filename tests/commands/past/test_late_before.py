from tests.commands.scenes import fight, muster
from tests.support import do


def test_an_entry_before_a_battle_precedes_it_though_the_battle_was_moved_by_the_same_point(campaign):
    muster(campaign)
    battle = campaign.record(fight() | {"name": "Reef"})
    campaign.apply(
        [do("title", name="Tortuga"), do("loot", warband="Us", gold=5)]
    )  # The move gathers its loot.
    campaign.record(do("move", entry=battle.entry, as_of="before:Reef", reason="played then"))
    gold = campaign.sheet("Us", "before:Reef").gold
    campaign.record(do("adjust", warband="Us", gold=7, reason="a wager", as_of="before:Reef"))
    assert campaign.sheet("Us", "before:Reef").gold == gold + 7
