"""Where the entries of a battle's second half stand, so that it comes out as if it had been typed whole."""

from commands.engine.orders import Order
from commands.engine.placing import Placing
from ledger.model.battle import Battle, BattleEnded
from ledger.model.warband import BattleJoined
from ledger.places import Slot
from projections.replay.world import World

AFTERMATH_ORDER = ("side", "luck", "capture", "injury", "loot", "xp", "pay")
"""As the After battle page records them. Whatever else belongs to the battle comes after these."""


def halved_battle(order: Order, *worlds: World) -> Battle | None:
    """The battle that the command names, if this is part of an aftermath that is entered by halves."""
    if not order.common.battle or order.command.do not in AFTERMATH_ORDER:
        return None
    named = filter(None, (world.battle_called(order.common.battle) for world in worlds))
    return next((each for each in named if each.by_halves or order.command.do == "side"), None)


def last_before(placing: Placing, battle: Battle, do: str) -> Slot:
    """The entry that a command of this kind follows: the one before the first of a later kind."""
    last, ended, rank = battle.place[0], False, rank_of(do)
    for slot in (last, *placing.following(last)):
        version = placing.story.slots[slot][-1]
        own = [event.fact for event in version.events if event.stamp.battle == battle.id]
        if not ended:
            last, ended = slot, any(type(fact) is BattleEnded for fact in own)
        elif any(type(e.fact) is BattleJoined and e.originator_id in battle.warbands for e in version.events):
            break
        elif own:
            if rank_of(version.steps[0].command["do"]) > rank:
                break
            last = slot
    return last


def rank_of(do: str) -> int:
    kind = "injury" if do == "answer" else do
    return AFTERMATH_ORDER.index(kind) if kind in AFTERMATH_ORDER else len(AFTERMATH_ORDER)
