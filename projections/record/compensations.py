"""Which entries make up for an earlier one, in place of a correction."""

from collections.abc import Iterable, Mapping
from typing import Any

from projections.record.log import LogEntry

OLD_OPENINGS = ("to make up for #{entry}: ", "возмещение за #{entry}: ")
"""Entries from before the field `makes_up_for` are known only by how their reason begins.

These are stored words, so they must not follow the message catalogue.
"""


def compensations_for(entry: int, log: Iterable[LogEntry]) -> list[LogEntry]:
    """Those that stand."""
    return [
        later
        for later in log
        if later.entry > entry and any(_makes_up_for(command, entry) for command in later.commands)
    ]


def _makes_up_for(command: Mapping[str, Any], entry: int) -> bool:
    if named := command.get("makes_up_for"):
        return bool(named == entry)
    reason: str = command.get("reason", "")
    return reason.startswith(tuple(opening.format(entry=entry) for opening in OLD_OPENINGS))
