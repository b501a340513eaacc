"""Plain entries of today that leave the sheets as a correction would, with the history untouched."""

from keelbook import Change, LogEntry
from keelbook.web.context import club
from keelbook.web.forms import Command
from keelbook.web.forms.reviewing import Review


def compensation(seen: Review, entry: int) -> list[Command]:
    """Empty unless they can express every figure that moves."""
    if not (seen.ready and seen.preview):
        return []
    found = [_entry_for(change) for change in seen.preview.changes]
    if not all(found):
        return []
    return [command | {"reason": seen.reason, "makes_up_for": entry} for command in filter(None, found)]


def made_up_by(entry: int) -> list[LogEntry]:
    return club().compensations(entry)


def _entry_for(change: Change) -> Command | None:
    """Rules may double or cap what is entered, so each way is tried until one lands on the figure."""
    for way in _ways(change):
        command = way | {"warband": change.warband}
        moved = club().rehearse([command | {"reason": change.field}]).changes
        if [(each.field, each.after) for each in moved] == [(change.field, change.after)]:
            return command
    return None


def _ways(change: Change) -> list[Command]:
    if change.field not in ("gold", "luck"):
        return []
    by = change.after - change.before
    if change.field == "gold":
        return [{"do": "adjust", "gold": by}]
    if by > 0:
        return [{"do": "luck", "gain": by}]
    return [{"do": "luck", cause: n} for n in (-by, -by // 2) if n for cause in ("lose", "spend")]
