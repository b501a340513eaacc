"""eventsourcing's recorder and event store, extended to seal every entry that they save."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from typing import Any, cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, IntegrityError, Recording, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from ledger.errors import BrokenChain
from ledger.events import Event
from ledger.storage.seals import BEFORE_OPENING, Head, Row, seal
from ledger.streams import JOURNAL

_ONE_ROW = "FROM stored_events WHERE originator_id = ? AND originator_version = ?"
_ALL_ROWS = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY rowid"


class ChainRecorder(SQLiteApplicationRecorder):
    @contextmanager
    def reading(self) -> Iterator[sqlite3.Cursor]:
        """A cursor of plain tuples in one read transaction. Checking the chain needs no objects."""
        with self.datastore.transaction(commit=False) as wrapper:
            wrapper.sqlite_cursor.row_factory = None
            yield wrapper.sqlite_cursor

    def check_chain(self) -> tuple[Head, set[str]]:
        """Recomputes every seal. It returns the last, and the topics that the seals cover."""
        head, topics = BEFORE_OPENING, set()
        own: list[Row] = []
        with self.reading() as cursor, closing(cursor):  # Rows that are left unread would keep the lock.
            try:
                for row in cursor.execute(_ALL_ROWS):
                    if row[0] != JOURNAL:
                        own.append(row)
                        topics.add(row[2])
                        continue
                    head = seal(head, own)
                    if not own or row != head.row:
                        raise BrokenChain(head.entry)
                    own = []
            except (TypeError, ValueError, sqlite3.OperationalError) as error:
                if hasattr(error, "sqlite_errorcode"):  # SQLite's own trouble, such as a lock.
                    raise
                # A column holds another type, or text that is not UTF-8.
                raise BrokenChain(head.entry + 1) from error
        if own or head is BEFORE_OPENING:
            raise BrokenChain(head.entry + 1)
        return head, topics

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
