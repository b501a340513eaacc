"""The roll of the dead."""

from collections.abc import Sequence
from datetime import date

from attrs import field, frozen

from ledger.events import Event
from ledger.model.officer import OfficerDied
from ledger.value import NOT_IN_JSON
from projections.replay.history import Moment


@frozen
class Death:
    name: str
    warband: str
    day: date
    battle: str | None
    cause: str
    """"wounds", "hanged", or "earlier" than his warband joined the campaign."""
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def roll_of_the_dead(moment: Moment, events: Sequence[Event]) -> list[Death]:
    roll = []
    for event in events:
        if type(event.fact) is OfficerDied:
            man, stamp = moment.officer(event.originator_id), event.stamp
            battle = moment.name(stamp.battle) if stamp.battle else None
            roll.append(
                Death(man.name, moment.name(man.warband), stamp.day, battle, event.fact.cause, man.id)
            )
    return sorted(roll, key=lambda death: death.day)
