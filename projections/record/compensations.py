"""Which entries make up for an earlier one, in place of a correction."""

from collections.abc import Mapping
from typing import Any

from projections.record.log import Log, LogEntry
from projections.replay.history import Moment
from projections.warband.reasons import OLD_OPENINGS


def compensations_for(now: Moment, entry: int) -> list[LogEntry]:
    """Those that stand."""
    story, log = now.history.story, Log(now)
    return [
        log.entry(later)
        for later in range(entry + 1, story.head + 1)
        if any(
            _makes_up_for(step.command, entry) for each in story.versions(later)[-1:] for step in each.steps
        )
    ]


def _makes_up_for(command: Mapping[str, Any], entry: int) -> bool:
    if named := command.get("makes_up_for"):
        return bool(named == entry)
    reason: str = command.get("reason", "")
    return reason.startswith(tuple(f"{opening}{entry}: " for opening in OLD_OPENINGS))
