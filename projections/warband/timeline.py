"""The points at which a warband's sheet changes, in the order played."""

from bisect import bisect_right

from attrs import frozen

from ledger.places import is_in_order, slot_number
from projections.record.log import Log, LogEntry
from projections.replay.history import Cut, Moment
from projections.replay.points import Point
from projections.warband.differences import Change, changes
from projections.warband.sheet import sheet_of


@frozen
class Timeline:
    points: tuple[str, ...]
    """One for each entry about the warband or its officers."""
    place: int
    """Which of them was reached at the point asked for."""
    entry: LogEntry
    """The last entry about the warband by then."""
    changes: tuple[Change, ...]
    """What that entry changed. Nothing, if it founded the warband."""


def timeline(moment: Moment, warband: str) -> Timeline:
    now = moment.history.now()
    log = Log(now)
    last = moment.warband_events(warband)[-1].stamp
    today = now if now.get(warband) else moment
    slots = list(dict.fromkeys(event.stamp.slot for event in today.warband_events(warband)))
    before = Moment(moment.history, Cut((last.slot, -1), moment.cut.known_at))
    changed = changes(sheet_of(before, warband), sheet_of(moment, warband)) if before.get(warband) else []
    return Timeline(
        points=tuple(
            str(Point("entry" if is_in_order(slot) else "place", slot_number(slot))) for slot in slots
        ),
        place=max(bisect_right(slots, last.slot) - 1, 0),
        entry=log.entry(last.number),
        changes=tuple(changed),
    )
