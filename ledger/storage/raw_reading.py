"""Reading the bytes of a file that may be a campaign in use. Never open such a file in any other way.

On POSIX, closing any descriptor of a file drops all the locks that the process has on it, those of a save in
another thread too (sqlite.org/howtocorrupt.html, 2.2). So a file stays open while a ledger is open on it.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, FileIO
from pathlib import Path
from threading import RLock
from weakref import WeakKeyDictionary

_lock = RLock()
_ledgers: WeakKeyDictionary[object, Path] = WeakKeyDictionary()
_idle: list[FileIO] = []
"""Files that have been read, and cannot be closed yet. The next reader takes his from here."""


def ledger_opens(ledger: object, path: Path) -> None:
    with _lock:
        _ledgers[ledger] = path.absolute()


def ledger_closed(ledger: object) -> None:
    with _lock:
        _ledgers.pop(ledger, None)
        _close_what_no_ledger_has()


@contextmanager
def reading(path: Path) -> Iterator[BufferedReader]:
    file = _take_idle(path) or path.open("rb", buffering=0)
    try:
        with open(file.fileno(), "rb", closefd=False) as buffered:
            yield buffered
    finally:
        with _lock:
            _idle.append(file)
            _close_what_no_ledger_has()


def read_bytes(path: Path, most: int = -1) -> bytes:
    with reading(path) as file:
        return file.read(most)


def copy_bytes(path: Path, copy: Path) -> None:
    with reading(path) as source, copy.open("wb") as target:
        shutil.copyfileobj(source, target)


def _take_idle(path: Path) -> FileIO | None:
    with _lock:
        if file := next((each for each in _idle if _is_at(each, path)), None):
            _idle.remove(file)
            file.seek(0)
        return file


def _close_what_no_ledger_has() -> None:
    for file in list(_idle):
        if os.name != "posix" or not any(_is_at(file, path) for path in list(_ledgers.values())):
            _idle.remove(file)
            file.close()


def _is_at(file: FileIO, path: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    return False
