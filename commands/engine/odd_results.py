"""Noticing a result that is allowed, and more likely a slip of the finger."""

from collections.abc import Sequence

from attrs import evolve

from commands.engine.receipts import Receipt
from ledger.events import Event
from ledger.model.battle import BattleEnded, SideAdded
from ledger.text.language import _
from projections.replay.world import World


def with_odd_result(told: Receipt, events: Sequence[Event], world: World) -> Receipt:
    """A scenario may let a side give up the field and still win, so this warns and does not refuse."""
    for event in events:
        if isinstance(fact := event.fact, BattleEnded | SideAdded) and (fact.winners or fact.surrenders):
            battle = world.battle(event.originator_id)
            beaten = {each.by for each in battle.surrenders}
            warnings = [
                _(
                    "Warning: {warband} both surrenders and wins. Check that this is meant.",
                    warband=world.name(winner),
                )
                for winner in battle.winners
                if winner in beaten
            ]
            return evolve(told, lines=(*told.lines, *warnings))
    return told
