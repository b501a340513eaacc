"""Following a campaign file that other processes write to, and that people replace with copies."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import StorageError
from ledger.storage.application import Conflict, Ledger
from ledger.text.language import _
from ledger.text.system_errors import cause_of
from projections.replay.history import History


class Connection:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved_rolls: dict[str, list[tuple[int, int]]] = {}
        """The sides and faces that the program threw for commands that were then blocked."""
        self.backup_failures: list[str] = []
        """What went wrong with the backups of the last save."""
        self._lock = threading.RLock()
        self._history: History | None = None
        self._ledger: Ledger | None = None
        self._identity: tuple[int, int, int] | None = None
        self._data_version: int | None = None

    @contextmanager
    def history(self) -> Iterator[History]:
        """The history as the file has it now, checked, for one thread at a time."""
        with self._lock:
            try:
                history = self._refresh()
                head = history.head
                yield history
                if history.head != head:  # Our own save, which needs no second check.
                    self._identity = self._stat()
            except (StorageError, Conflict):
                self.close()  # A failed commit can leave its transaction open.
                raise

    @contextmanager
    def shut(self) -> Iterator[None]:
        """For replacing the file. Other threads wait until the block ends."""
        with self._lock:
            self.close()
            yield

    def take_over(self, known: History) -> None:
        """Keeps what was read from another file, if the next call finds the same seals in this one."""
        with self._lock:
            self.close()
            self._history = known

    def close(self) -> None:
        with self._lock:
            if self._ledger:
                self._ledger.close()
            self._ledger = self._identity = self._data_version = None

    def _stat(self) -> tuple[int, int, int]:
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            message = _("There is no campaign at {path}. 'keelbook init' starts one.", path=self.path)
            raise StorageError(message) from None
        except OSError as error:
            raise StorageError(
                _("{path} cannot be read: {cause}.", path=self.path, cause=cause_of(error))
            ) from error
        return found.st_ino, found.st_size, found.st_mtime_ns

    def _refresh(self) -> History:
        identity = self._stat()
        if self._ledger is None or identity != self._identity:
            self.close()  # SQLite would not notice a copy laid over the file, and would serve cached pages.
            if not self.path.is_file():
                raise StorageError(_("{path} is not a Keelbook campaign.", path=self.path))
            self._ledger, self._identity = Ledger(self.path), identity
        ledger, known = self._ledger, self._history
        data_version = ledger.pragma("data_version")
        if known and data_version == self._data_version:
            return known
        head, self._history = ledger.check(), None
        if known and head.entry >= known.head.entry and ledger.head_at(known.head.entry) == known.head:
            known.ledger = ledger
            known.catch_up(head)
        else:
            known = History(ledger, head)
        self._history, self._data_version = known, data_version
        return known
