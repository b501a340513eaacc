"""eventsourcing's recorder and event store, extended to seal every entry that they save."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, IntegrityError, Recording, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from ledger.errors import BrokenChain
from ledger.events import Event
from ledger.storage.background import in_background
from ledger.storage.seals import BEFORE_OPENING, MARK, Head, seal
from ledger.streams import JOURNAL

_ONE_ROW = "FROM stored_events WHERE originator_id = ? AND originator_version = ?"
_STRETCH = 5_000
# A column of another type would frame alike, yet be missed by a search for its stream. So it gives "?".
_FRAMES = f"""
    SELECT CAST(group_concat(
        CASE
            WHEN typeof(originator_id) != 'text' OR typeof(originator_version) != 'integer'
                OR typeof(topic) != 'text' OR typeof(state) != 'blob' THEN '?'
            ELSE printf(
                iif(originator_id = '{JOURNAL}', :mark || :header, :header),
                length(CAST(originator_id AS BLOB)), originator_id, originator_version,
                length(CAST(topic AS BLOB)), topic, length(state)
            ) || iif(originator_id = '{JOURNAL}', state || :mark, state)
        END, ''
    ) AS BLOB), CAST(group_concat(DISTINCT topic) AS BLOB)
    FROM stored_events WHERE rowid BETWEEN :first AND :last
"""


class ChainRecorder(SQLiteApplicationRecorder):
    @contextmanager
    def reading(self) -> Iterator[sqlite3.Cursor]:
        """A cursor of plain tuples in one read transaction. Checking the chain needs no objects."""
        with self.datastore.transaction(commit=False) as wrapper:
            wrapper.sqlite_cursor.row_factory = None
            yield wrapper.sqlite_cursor

    @contextmanager
    def frames(self, topics: set[str]) -> Iterator[Iterator[bytes]]:
        """All the rows as `check_chain` takes them, adding their topics to `topics`.

        SQLite frames one stretch on another core while Python hashes the one before. Framing in Python,
        as `seals.frame` does, would add a fifth to a sheet at 100,000 entries.
        """

        def stretches(cursor: sqlite3.Cursor, low: int, high: int) -> Iterator[bytes]:
            step = max(_STRETCH, (high - low) // 64)
            for first in range(low, high + 1, step):
                bounds = {"first": first, "last": min(first + step - 1, high)}
                values = bounds | {"header": "%d:%s,%d,%d:%s,%d:", "mark": MARK.decode()}
                frames, met = cursor.execute(_FRAMES, values).fetchone()
                topics.update(met.decode(errors="replace").split(",") if met else ())
                yield frames or b""

        with self.reading() as cursor:
            query = "SELECT (SELECT min(rowid) FROM stored_events), (SELECT max(rowid) FROM stored_events)"
            low, high = cursor.execute(query).fetchone()
            with in_background(stretches(cursor, low or 0, high or 0)) as framed:
                yield framed

    def head_at(self, entry: int) -> Head:
        (row,) = self.select_events(JOURNAL, gt=entry - 1, lte=entry)
        return Head(entry, json.loads(row.state)["seal"])

    def position_of(self, entry: int) -> int:
        """Where the entry's seal, its last row, stands in the notification log."""
        with self.reading() as cursor:
            found = cursor.execute(f"SELECT rowid {_ONE_ROW}", (JOURNAL, entry)).fetchone()
        if found is None:
            raise BrokenChain(entry)
        return int(found[0])

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Stores the rows, unless the file lacks the seal `after` that they build on.

        A rival's entry collides on the journal's version. A file swapped for an older copy does not,
        so the seal is looked for in the same transaction, once the insert has taken the write lock.
        """
        after: Head = kwargs["after"]
        rows = ((e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events)
        with self.datastore.transaction(commit=True) as cursor:
            cursor.executemany(self.insert_events_statement, rows)
            if after != BEFORE_OPENING:
                cursor.execute(f"SELECT state {_ONE_ROW}", (JOURNAL, after.entry))
                if [row[0] for row in cursor.fetchall()] != [after.row[3]]:
                    raise IntegrityError("the file no longer holds the entry that this one follows")


class SealingEventStore(EventStore[str]):
    """Follows each entry's events with their seal, and stores the lot in one transaction."""

    head = BEFORE_OPENING
    """The last seal that this store has saved."""

    def put(self, domain_events: Sequence[DomainEventProtocol[str]], **kwargs: Any) -> list[Recording[str]]:
        head: Head = kwargs["after"]
        stored: list[StoredEvent] = []
        for _entry, events in groupby(
            cast("Sequence[Event]", domain_events), lambda event: event.stamp.entry
        ):
            rows = [self.mapper.to_stored_event(event) for event in events]
            head = seal(head, ((str(r.originator_id), r.originator_version, r.topic, r.state) for r in rows))
            stored += [*rows, StoredEvent(*head.row)]
        self.recorder.insert_events(stored, **kwargs)
        self.head = head
        return []
