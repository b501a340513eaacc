"""Where the entries of a battle's second half stand, so that it comes out as if it had been typed whole."""

from commands.engine.orders import Order
from commands.past.placing import Placing
from ledger.model.battle import Battle, BattleEnded, SideAdded
from ledger.model.campaign import TurnEnded
from ledger.model.warband import BattleJoined, QuestionRaised
from ledger.places import Slot, slot_number
from projections.battle.slips import SLIP_COMMANDS, line_of, rank_of
from projections.replay.story import Version
from projections.replay.world import World


def halved_battle(order: Order, *worlds: World) -> Battle | None:
    """The battle that the command names, if this is part of an aftermath that is entered by halves."""
    do = order.command.do
    if not order.common.battle or not (do in (*SLIP_COMMANDS, "scar") or _answers_for_loot(order)):
        return None
    named = filter(None, (world.battle_called(order.common.battle) for world in worlds))
    return next((each for each in named if each.by_halves or do == "side"), None)


def _answers_for_loot(order: Order) -> bool:
    return order.command.do == "answer" and _kind(order.written()) == "loot"


def _kind(command: dict[str, object]) -> str | None:
    return line.command if (line := line_of(command)) else None


def last_before(placing: Placing, battle: Battle, order: Order) -> Slot:
    """The entry that the command follows: the one before the first of a later line, or the turn's end.

    Among entries of its kind, it also follows those of its own half, and one whose question it may answer.
    """
    command, answers = order.written(), order.command.do in ("injury", "answer")
    last, aftermath = _aftermath(placing, battle)
    halves = (slot_number(slot) for slot, version in aftermath if _has(version, SideAdded))
    half_began, rank, passed = max(halves, default=placing.entry), rank_of(command), False
    for slot, version in aftermath:
        other = version.steps[0].command
        asks = answers and _has(version, QuestionRaised)
        if _has(version, TurnEnded):
            passed = True
        elif _kind(other) == _kind(command) and (asks or slot_number(slot) > half_began):
            last, passed = slot, False
        elif rank_of(other) > rank:
            passed = True
        elif not passed:
            last = slot
    return last


def _aftermath(placing: Placing, battle: Battle) -> tuple[Slot, list[tuple[Slot, Version]]]:
    """Where it ended. Then its own entries and the ends of turns, until one of its sides fights again."""
    end, ended, found = battle.place[0], False, []
    for slot in (end, *placing.following(end)):
        version = placing.story.slots[slot][-1]
        own = [event.fact for event in version.events if event.stamp.battle == battle.id]
        if not ended:
            end, ended = slot, any(type(fact) is BattleEnded for fact in own)
        elif any(type(e.fact) is BattleJoined and e.originator_id in battle.warbands for e in version.events):
            break
        elif own or _has(version, TurnEnded):
            found.append((slot, version))
    return end, found


def _has(version: Version, fact: type) -> bool:
    return any(type(event.fact) is fact for event in version.events)
