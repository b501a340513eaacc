"""What the entries behind a damaged spot said, as far as they can still be read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from attrs import frozen

from ledger.entries import EntryRecorded
from ledger.errors import StorageError
from ledger.events import Event
from ledger.storage.archive_check import MISFITS
from ledger.storage.codec import decode
from ledger.storage.salvage import Wreck
from ledger.storage.seals import SEAL_TOPIC, Head, Row, seal
from ledger.streams import ENTRIES, JOURNAL
from projections.narration import Narrator

LONGEST_SCRAP = 2_000


@frozen
class LeftOut:
    entry: int
    intact: bool
    """It matches its own seal. Otherwise any word or figure of it may be wrong."""
    day: date | None
    command: dict[str, Any] | None
    lines: tuple[str, ...]
    """What it did, with its dice. Of a correction, only the command is told."""
    scraps: tuple[str, ...]
    """The text of its rows that no longer make sense."""


def left_out(wreck: Wreck) -> list[LeftOut]:
    names = _Names()
    names.learn(_readable(wreck.sound)[0])
    found, previous = [], wreck.head
    for rows in _entries(wreck.rest):
        events, scraps = _readable(rows)
        sealed = rows[-1] if _is_seal(rows[-1]) else None
        if not (events or scraps or sealed):
            continue
        following = seal(previous, rows[:-1])
        intact = following.row == sealed
        number = following.entry if intact else _number(events, sealed, previous.entry + 1)
        previous = Head(number, sealed[3][9:-2].decode(errors="replace") if sealed else "")
        names.learn(events)
        record = next((each.fact for each in events if isinstance(each.fact, EntryRecorded)), None)
        own = [each for each in events if each.originator_id != ENTRIES and each.stamp.number == number]
        day = next((each.stamp.day for each in (*own, *events)), None)
        command = record.step.command if record else None
        found.append(LeftOut(number, intact, day, command, _told(own, names), scraps))
    return found


def _is_seal(row: Row) -> bool:
    return row[0] == JOURNAL or row[2] == SEAL_TOPIC


def _entries(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """An entry starts with its record and ends with its seal, and either may be gone."""
    entry: list[Row] = []
    for row in rows:
        if entry and (row[0] == ENTRIES or _is_seal(entry[-1])):
            yield entry
            entry = []
        entry.append(row)
    if entry:
        yield entry


def _number(events: Sequence[Event], sealed: Row | None, expected: int) -> int:
    """Every row has the entry's number, and the damage may be in one of them."""
    votes = Counter([expected, *([sealed[1]] if sealed else []), *(each.stamp.entry for each in events)])
    return votes.most_common(1)[0][0]


def _readable(rows: Sequence[Row]) -> tuple[list[Event], tuple[str, ...]]:
    events, scraps = [], []
    for row in rows:
        if not _is_seal(row):
            try:
                events.append(decode(*row))
            except StorageError:
                text = row[3].split(b'"fact":', 1)[-1][:LONGEST_SCRAP].decode(errors="replace")
                scraps.append("".join(filter(str.isprintable, text)))
    return events, tuple(filter(None, scraps))


class _Names:
    """Follows each stream only for what it is called: with events missing, its figures would be wrong."""

    def __init__(self) -> None:
        self._aggregates: dict[str, Any] = {}

    def learn(self, events: Sequence[Event]) -> None:
        for event in events:
            known = self._aggregates.get(event.originator_id)
            if known is None or event.stamp.number == event.stamp.entry:
                with suppress(*MISFITS):
                    self._aggregates[event.originator_id] = event.fact.evolve(known, event)

    def __call__(self, stream: str) -> str:
        return str(getattr(self._aggregates.get(stream), "name", stream))


def _told(events: Sequence[Event], names: _Names) -> tuple[str, ...]:
    try:
        return tuple(Narrator(names).tell(events))
    except MISFITS:
        return tuple(line for each in events for line in _told([each], names)) if len(events) > 1 else ()
