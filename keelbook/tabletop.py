"""The table helpers with no campaign file."""

from collections.abc import Mapping
from typing import Any

import commands.rules  # noqa: F401 (importing the rules registers their commands)
from commands.engine.dice_source import DiceSource, SlotDice
from commands.engine.orders import Past, read_order
from commands.engine.registry import COMMANDS
from commands.tabletop.helper import Aids, Helper
from keelbook.writing import roll_die
from ledger import clock
from ledger.errors import InvalidInput
from ledger.events import Event, Fact, Stamp
from ledger.model.campaign import RulingApplied
from ledger.model.rulings import Ruling, default_readings
from ledger.model.vocabulary import not_one_of
from ledger.text.language import _
from projections.battle.tabletop_result import TableResult, table_result

NO_STREAM = ""


def helper_names() -> list[str]:
    return sorted(do for do, kind in COMMANDS.items() if issubclass(kind, Helper))


def at_table(command: Mapping[str, Any], readings: Mapping[Any, str] | None = None) -> TableResult:
    """Works out a table helper, rolling the dice that it is not given. Nothing is stored.

    `readings` maps a ruling's id to its reading. The rulings left out are at their defaults.
    """
    order, in_force = read_order(command), _in_force(readings or {})
    if not isinstance(helper := order.command, Helper):
        raise not_one_of(order.command.do, helper_names())
    if order.common.battle:
        raise InvalidInput(_("at_table stores nothing. To keep the roll in a battle, use Campaign.record."))
    if order.past != Past():
        raise InvalidInput(_("Without a battle nothing is recorded, so nothing can be placed in the past."))
    stamp = Stamp(0, ((0, 0), 0), clock.today())
    notes: list[Event] = []

    def note(stream: str, fact: Fact) -> None:
        notes.append(Event(stream, 0, stamp, fact))

    def reading(ruling: Ruling) -> str:
        note(NO_STREAM, RulingApplied(ruling, in_force[ruling]))
        return in_force[ruling]

    dice = DiceSource(order.common.dice, SlotDice(), roll_die, note)
    outcome = helper.work_out(Aids(dice, NO_STREAM, reading))
    dice.set_aside(helper.purposes, NO_STREAM, waiting=False)
    return table_result(helper.do, Event(NO_STREAM, 0, stamp, outcome), notes)


def _in_force(readings: Mapping[Any, str]) -> dict[Ruling, str]:
    chosen = {Ruling.read(str(ruling)): reading for ruling, reading in readings.items()}
    for ruling, reading in chosen.items():
        if reading not in ruling.readings:
            raise not_one_of(reading, ruling.readings)
    return default_readings() | chosen
