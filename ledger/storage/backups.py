"""Copies of a campaign in a folder beside it: each one whole, and the older ones thinned out."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from ledger.errors import StorageError
from ledger.storage.application import Ledger
from ledger.storage.atomic_files import draft_in, put_in_place
from ledger.storage.seals import Checkpoint
from ledger.text.system_errors import cause_of

RECENT = 10
ABANDONED_SECONDS = 24 * 60 * 60

_DRAFT = re.compile(r"\.[0-9a-f]+\.draft")
_PARTIAL = re.compile(r"\.[0-9a-f]{12}\.partial(-journal)?")


class BackupFailed(Exception):
    """Its text is the cause. What that means for the save is for the caller to say."""


def folder_of(path: Path) -> Path:
    return path.with_name(path.stem + ".backups")


def back_up(ledger: Ledger, campaign: str) -> None:
    """Copies the file as it stands. `campaign` is the campaign's id as a checkpoint gives it."""
    if _DRAFT.fullmatch(ledger.location.name):
        return
    folder = folder_of(ledger.location)
    try:
        folder.mkdir(exist_ok=True)
        _copy(ledger, campaign, folder)
    except OSError as error:
        raise BackupFailed(cause_of(error)) from error
    except (sqlite3.Error, StorageError) as error:
        raise BackupFailed(str(error).rstrip(".")) from error
    with suppress(OSError):  # The copy is made, and the next one will tidy up again.
        _thin(folder, campaign)
        _sweep(folder)


def _copy(ledger: Ledger, campaign: str, folder: Path) -> None:
    with draft_in(folder, "partial", ledger.location.stat().st_mode & 0o666 | 0o600) as partial:
        with ledger.plain_errors(), ledger.recorder.reading() as cursor:
            # Takes the read lock, with a time limit: backup() alone would wait for ever.
            cursor.execute("SELECT 1 FROM stored_events LIMIT 1").fetchall()
            _write(cursor.connection, partial)
        # A rival may have saved since we did, so the name comes from the copy itself.
        with closing(Ledger(partial)) as copy:
            held = Checkpoint.of(campaign, copy.check())
        put_in_place(partial, folder / f"{held.entry:06}-{held.campaign}-{held.digest[:12]}.keelbook")


def _write(source: sqlite3.Connection, partial: Path) -> None:
    try:
        # Some builds of SQLite read any name that starts with "file:" as a URI.
        with closing(sqlite3.connect(partial.absolute())) as target:
            source.backup(target)
    except sqlite3.Error as error:  # Left to the ledger, it would be blamed on the campaign's own file.
        raise BackupFailed(str(error)) from error


def _thin(folder: Path, campaign: str) -> None:
    """Keeps the copies made last, and before them the earliest in each doubling of the distance back."""
    ours = re.compile(rf"([0-9]{{6,}})-{re.escape(campaign)}-[0-9a-f]{{12}}\.keelbook")
    entries = {path: int(match[1]) for path in folder.iterdir() if (match := ours.fullmatch(path.name))}
    # By time, not by entry: after a recovery the newest copies have lower numbers than the abandoned ones.
    copies = sorted(entries, key=lambda path: (path.stat().st_mtime_ns, entries[path]))
    spans: set[tuple[bool, int]] = set()
    for path in copies[:-RECENT]:
        distance = entries[copies[-1]] - entries[path]
        span = distance < 0, distance.bit_length()
        if span in spans:
            with suppress(OSError):  # On Windows, one that is open somewhere stays until the next time.
                path.unlink()
        spans.add(span)


def _sweep(folder: Path) -> None:
    """Removes what killed writers left half copied."""
    for path in folder.iterdir():
        if _PARTIAL.fullmatch(path.name) and time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
            path.unlink(missing_ok=True)
