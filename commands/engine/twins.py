"""Noticing a battle that may have been recorded twice."""

from collections.abc import Sequence

from attrs import evolve

from commands.engine.receipts import Receipt
from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.battle.twins import twin_of
from projections.replay.world import World


def with_twin(told: Receipt, events: Sequence[Event], today: World) -> Receipt:
    for event in events:
        if type(began := event.fact) is BattleBegan:
            sides = [side.warband for side in began.sides]
            if twin := twin_of(today, began.turn, sides, but=event.originator_id):
                warning = _(
                    "These warbands already have a battle in this turn: {name}. If it is the same game, "
                    "undo this entry, and add to that one with the command side.",
                    name=quoted(twin.name),
                )
                return evolve(told, lines=(*told.lines, warning), twin=twin.name)
    return told
