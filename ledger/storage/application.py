"""The ledger: an eventsourcing application over one SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from ledger.errors import BrokenChain, StorageError
from ledger.events import Event, Fact
from ledger.places import END, LAST, Place
from ledger.storage.codec import EventMapper, decode, too_new
from ledger.storage.raw_reading import ledger_closed, ledger_opens
from ledger.storage.replayed import Replayed
from ledger.storage.seals import Head, Row
from ledger.storage.store import ChainRecorder, SealingEventStore
from ledger.storage.topics import TOPICS
from ledger.streams import JOURNAL
from ledger.text.language import N_, _

APPLICATION_ID = int.from_bytes(b"KEEL")
FORMAT_VERSION = 1
LOCK_SECONDS = 20

_READ_ONLY = N_("{path} or its folder is read-only. Nothing was stored.")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)
_TROUBLES = {
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: N_(
        "{path} cannot be opened. Check that you may read it and write to its folder."
    ),
    sqlite3.SQLITE_FULL: N_("The disk that holds {path} is full. Nothing was stored."),
    sqlite3.SQLITE_IOERR: N_("The disk failed to read or write {path}; it may be full. Nothing was stored."),
    sqlite3.SQLITE_BUSY: N_("Another program is keeping {path} locked. Nothing was stored; try again."),
}


def is_later_format(version: int) -> bool:
    """Any other number in the header is damage."""
    return FORMAT_VERSION < version < 2**16


class Conflict(Exception):
    """The file's head is no longer the one that the events were decided on."""


class Ledger(Application[str]):
    recorder: ChainRecorder
    log_section_size = 1_000

    def __init__(self, location: Path, path: Path | None = None) -> None:
        """`path` is what messages call the file, if it lies under a temporary name."""
        self.location = location
        self.path = path or location
        # "rw" never creates a file, can roll back a killed writer, and still opens a read-only file.
        posix = location.resolve().as_posix()
        uri = "file://" + quote(posix if posix.startswith("/") else "/" + posix, errors="surrogateescape")
        self.uri = uri + "?mode=rw"
        ledger_opens(self, location)
        super().__init__(
            {
                "SQLITE_DBNAME": self.uri,
                "SQLITE_LOCK_TIMEOUT": str(LOCK_SECONDS),
                "ORIGINATOR_ID_TYPE": "text",
            }
        )

    def close(self) -> None:
        super().close()
        ledger_closed(self)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Leaves out the process's environment, through which a stray variable could move the store."""
        return Environment(name, env)

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        self.datastore = factory.datastore
        # People copy this file, and a copy of a WAL database silently lacks its newest rows.
        # A pool that believes WAL is already on leaves the rollback journal alone. The library has no
        # setting for this, and switching back afterwards would write to a file that is only being read.
        self.datastore.pool.is_journal_mode_wal = True
        return factory

    def construct_mapper(self) -> EventMapper:
        return EventMapper()

    def construct_recorder(self) -> ChainRecorder:
        return ChainRecorder(self.datastore)

    def construct_event_store(self) -> SealingEventStore:
        return SealingEventStore(self.mapper, self.recorder)

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Turns SQLite's errors into ones that say what to do."""
        try:
            yield
        except IntegrityError as error:
            raise Conflict from error
        except BrokenChain as error:
            raise self._damaged(error.entry) from None
        except UnicodeDecodeError as error:  # SQLite's own message quotes a damaged schema.
            raise self._damaged() from error
        except (PersistenceError, sqlite3.Error) as error:
            code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._unrecognised() from error
            if code in _DAMAGE:
                raise self._damaged() from error
            message = _TROUBLES.get(code, N_("{path} cannot be used: {cause}."))
            raise StorageError(_(message, path=self.path, cause=error)) from error

    def _damaged(self, entry: int | None = None) -> StorageError:
        from ledger.storage.damage import damaged

        return damaged(self.path, entry)

    def _unrecognised(self) -> StorageError:
        from ledger.storage.damage import unrecognised

        return unrecognised(self.path)

    def pragma(self, name: str) -> Any:
        with self.plain_errors(), self.recorder.reading() as cursor:
            return cursor.execute(f"PRAGMA {name}").fetchone()[0]

    def check(self) -> Head:
        """Proves that the file is a campaign that this version can read, and that every seal holds."""
        if self.pragma("application_id") != APPLICATION_ID:
            raise self._unrecognised()
        if (version := self.pragma("user_version")) != FORMAT_VERSION:
            raise too_new(f"format {version}") if is_later_format(version) else self._damaged()
        with self.plain_errors():
            head, topics = self.recorder.check_chain()
        if unknown := topics - TOPICS.keys():
            raise too_new(min(unknown))
        if not self._pages_are_sound():
            raise self._damaged()
        return head

    def _pages_are_sound(self) -> bool:
        """Has SQLite compare its index of streams, which no seal covers, with the rows.

        A new connection reads the disk, where one from the pool might answer from its cache.
        """
        connect = partial(sqlite3.connect, self.uri, timeout=LOCK_SECONDS, uri=True)
        with self.plain_errors(), closing(connect()) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]

    def head_at(self, entry: int) -> Head:
        with self.plain_errors():
            return self.recorder.head_at(entry)

    def stream(self, stream: str) -> list[Event]:
        """Its events in the order recorded, retracted ones included."""
        with self.plain_errors():
            return cast("list[Event]", list(self.events.get(stream)))

    def streams(self) -> list[str]:
        with self.plain_errors(), self.recorder.reading() as cursor:
            query = "SELECT DISTINCT originator_id FROM stored_events WHERE originator_id != ?"
            return [stream for (stream,) in cursor.execute(query, (JOURNAL,))]

    def replay(self, stream: str, at: Place = END, known_at: int = LAST) -> Replayed:
        """One stream's aggregate at a place in the story, as known after entry `known_at`."""

        def project(_start: Any, events: Iterable[Any]) -> Any:
            return Replayed.of(list(events), at, known_at)

        with self.plain_errors():
            replayed: Replayed = self.repository.get(stream, projector_func=project)
        return replayed

    def between(self, after: int, through: int, kind: type[Fact] | None = None) -> list[Event]:
        """The events of every stream, or those of one kind, for the entries after `after`."""
        rows = self.rows(after, through, [kind.topic] if kind else [])
        return [decode(*row) for row in rows if row[0] != JOURNAL]

    def rows(self, after: int, through: int, topics: Sequence[str] = ()) -> Iterator[Row]:
        """The rows of the entries after `after`, seals included, in the order recorded."""
        with self.plain_errors():
            start = self.recorder.position_of(after) if after >= 0 else None
            stop = self.recorder.position_of(through)
            select = partial(self.notification_log.select, stop=stop, topics=topics, inclusive_of_start=False)
            while section := select(start, self.log_section_size):
                yield from ((str(r.originator_id), r.originator_version, r.topic, r.state) for r in section)
                start = section[-1].id

    def append(self, events: Sequence[Event], after: Head) -> Head:
        """Seals and stores whole entries, all or none. Raises Conflict unless `after` is still the head."""
        with self.plain_errors():
            self.save(*events, after=after)
        # Not read back from the file: an error in that read would report a stored entry as lost.
        return cast("SealingEventStore", self.events).head
