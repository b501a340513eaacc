"""Giving a campaign's file the contents of another. What it held is first kept among its backups."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.errors import Stale
from ledger.storage.application import LOCK_SECONDS, Ledger
from ledger.storage.atomic_files import copy_whole, draft_in, put_in_place
from ledger.storage.seals import Head
from ledger.text.language import _


def moved_on() -> Stale:
    return Stale(_("The campaign's file has changed since you saw this page, so it was left as it is."))


def replace_sound(path: Path, seen: Head, new: Ledger, kept: Path | None) -> None:
    """In one transaction, and not by a rename: other programs may have the file open, or be saving to it."""
    with (
        closing(Ledger(path)) as live,
        live.plain_errors(),
        closing(sqlite3.connect(live.uri, timeout=LOCK_SECONDS, uri=True, isolation_level=None)) as file,
    ):
        file.execute("BEGIN EXCLUSIVE")
        file.execute("PRAGMA locking_mode = EXCLUSIVE")  # The lock now lasts until the connection closes.
        file.execute("COMMIT")
        if file.execute("SELECT * FROM stored_events ORDER BY rowid DESC LIMIT 1").fetchone() != seen.row:
            raise moved_on()
        if kept:  # Otherwise the caller has made a backup.
            with draft_in(kept.parent, "partial", path.stat().st_mode & 0o666 | 0o600) as partial:
                with closing(sqlite3.connect(partial.absolute())) as copy:
                    file.backup(copy)
                put_in_place(partial, kept)
        with closing(sqlite3.connect(new.uri, uri=True)) as source:
            source.backup(file)


def replace_unreadable(path: Path, new: Ledger, kept: Path) -> None:
    """Nobody can be saving to it. Its journal goes too, or SQLite would play that into the new file."""
    path = path.resolve()
    if path.exists():
        copy_whole(path, kept)
    if (journal := Path(f"{path}-journal")).exists():
        copy_whole(journal, Path(f"{kept}-journal"))
        journal.unlink()
    copy_whole(new.location, path)
