"""A second player's whole account of a game, as his half of the battle that is recorded."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.orders import read_order
from commands.engine.play import play
from commands.engine.run import SlotContext
from commands.slip.joining import SecondHalf
from ledger.entries import COMMAND_VERSION, Step
from ledger.events import Event
from projections.battle.account import Account, slip_in
from projections.battle.slips import line_of
from projections.record.waiting import joining_key
from projections.replay.story import Story
from projections.warband.owed import Owed

Fields = dict[str, Any]


def as_second_half(
    story: Story, recorded: Account, told: Sequence[Fields], owed: Sequence[Owed]
) -> list[Fields]:
    """What the record lacks is added, and what it has counts once. Each difference opens a dispute."""
    battle = recorded.battle
    renamed = [_in_battle(each, battle.name) for each in told]
    on_the_slip = [each for each in renamed if each["do"] == "battle" or line_of(each)]
    half = SecondHalf(recorded, slip_in(_played_instead(story, recorded, on_the_slip)), owed)
    first, *rest = [each.command for each in (*half.written, *(each.dispute() for each in half.differences))]
    author = {"by": told[0]["by"]} if "by" in told[0] else {}
    note = {"note": told[0]["note"]} if "note" in told[0] else {}
    others = [each for each in renamed if each not in on_the_slip]
    return [each | author for each in (first | note | {"key": joining_key(told[0]["key"])}, *rest, *others)]


def _in_battle(command: Fields, name: str) -> Fields:
    field = "name" if command["do"] == "battle" else "battle"
    return {key: name if key == field else each for key, each in command.items() if key != "as_of"}


def _played_instead(story: Story, recorded: Account, commands: Sequence[Fields]) -> list[Event]:
    """In the recorded battle's place, where both sides were as they went into it."""
    world, events = story.order.world_before(recorded.battle.place[0]), list[Event]()
    day: date = recorded.battle.day
    for number, command in enumerate(commands, story.head + 1):
        order = read_order(command | {"override": "trial"})
        context = SlotContext(world, number, Mint(number), SlotDice())
        events += play(context, (number, 0), [Step(order.written(), COMMAND_VERSION, day)], [order]).events
    return events
