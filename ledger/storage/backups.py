"""Making copies of a campaign: each one whole, and the older ones thinned out."""

import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from ledger.errors import Damaged, StorageError
from ledger.storage.application import Ledger
from ledger.storage.atomic_files import draft_in, put_in_place
from ledger.storage.backup_folders import Backup, Reason, copies_in, folder_of, name_for, second_folder
from ledger.storage.new_file import new_file
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from ledger.text.system_errors import cause_of

RECENT = 10
ABANDONED_SECONDS = 24 * 60 * 60

_DRAFT = re.compile(r"\.[0-9a-f]+\.draft")
_PARTIAL = re.compile(r"\.[0-9a-f]{12}\.partial(-journal)?")


class BackupFailed(Exception):
    """Its text names the folder and the cause. What that means for the save is for the caller to say."""

    def __init__(self, folder: Path, cause: object) -> None:
        super().__init__(_("No backup could be made in {folder}: {cause}.", folder=folder, cause=cause))


class Copier:
    def __init__(self, ledger: Ledger, campaign: str, today: date) -> None:
        """`campaign` is the campaign's id as a checkpoint gives it."""
        self.ledger, self.campaign, self.today = ledger, campaign, today
        self.beside = folder_of(ledger.location)

    def before_restating(self, reason: Reason) -> None:
        """Raises BackupFailed. The second folder waits for the save, which must stand without it."""
        if not self._is_draft:
            self._back_up(self.beside, reason)

    def after_saving(self, wanted: Reason | None) -> list[str]:
        """Copies the file if that is `wanted`, or a folder is due a copy. Returns what went wrong."""
        if self._is_draft:
            return []
        failures = []
        try:
            if wanted or self._lacks_todays(copies_in(self.beside, self.campaign)):
                self._back_up(self.beside, wanted or Reason.DAY)
        except BackupFailed as error:
            failures.append(str(error))
        try:
            if (second := second_folder()) and (wanted or self._is_behind(second)):
                self._back_up(second, wanted or Reason.FOLDER)
        except (BackupFailed, StorageError) as error:
            failures.append(str(error))
        return failures

    @property
    def _is_draft(self) -> bool:
        return _DRAFT.fullmatch(self.ledger.location.name) is not None

    def _lacks_todays(self, copies: Sequence[Backup]) -> bool:
        return all(copy.day != self.today for copy in copies)

    def _is_behind(self, second: Path) -> bool:
        there, here = copies_in(second, self.campaign), copies_in(self.beside, self.campaign)
        return self._lacks_todays(there) or any(there[-1].made < last.made for last in here[-1:])

    def _back_up(self, folder: Path, reason: Reason) -> None:
        try:
            if folder == self.beside:  # Never the second: with its stick away, that would land on this disk.
                folder.mkdir(exist_ok=True)
            self._copy(folder, reason)
        except OSError as error:
            raise BackupFailed(folder, cause_of(error)) from error
        except Damaged as error:
            raise BackupFailed(folder, _("the copy did not match its seals")) from error
        except (sqlite3.Error, StorageError) as error:
            raise BackupFailed(folder, str(error).rstrip(".")) from error
        with suppress(OSError):  # The copy is made, and the next one will tidy up again.
            copies = [copy for copy in copies_in(folder, self.campaign) if not copy.set_aside]
            # Apart, so that an evening of corrections cannot crowd out the days before it.
            _thin([copy for copy in copies if copy.day])
            _thin([copy for copy in copies if not copy.day])
            _sweep(folder)

    def _copy(self, folder: Path, reason: Reason) -> None:
        ledger = self.ledger
        with draft_in(folder, "partial", ledger.location.stat().st_mode & 0o666 | 0o600) as partial:
            _copy_rows(ledger, partial)
            # A rival may have saved since we did, so the name comes from the copy itself.
            with closing(Ledger(partial)) as copy:
                held = Checkpoint.of(self.campaign, copy.check())
            todays = folder / name_for(held, self.today, reason)
            daily = todays.exists() or self._lacks_todays(copies_in(folder, self.campaign))
            put_in_place(partial, todays if daily else folder / name_for(held, None, reason))


def copy_to(ledger: Ledger, path: Path) -> None:
    try:
        with new_file(path) as copy:
            _copy_rows(ledger, copy.location)
            copy.check()
    except BackupFailed as error:
        raise StorageError(str(error)) from error


def _copy_rows(ledger: Ledger, partial: Path) -> None:
    with ledger.plain_errors(), ledger.recorder.reading() as cursor:
        # Takes the read lock, with a time limit: backup() alone would wait for ever.
        cursor.execute("SELECT 1 FROM stored_events LIMIT 1").fetchall()
        _write(cursor.connection, partial)


def _write(source: sqlite3.Connection, partial: Path) -> None:
    try:
        # Some builds of SQLite read any name that starts with "file:" as a URI.
        with closing(sqlite3.connect(partial.absolute())) as target:
            source.backup(target)
    except sqlite3.Error as error:  # Left to the ledger, it would be blamed on the campaign's own file.
        raise BackupFailed(partial.parent, error) from error


def _thin(copies: Sequence[Backup]) -> None:
    """Keeps the copies made last, and before them the earliest in each doubling of the distance back."""
    spans: set[tuple[bool, int]] = set()
    for copy in copies[:-RECENT]:
        distance = copies[-1].entries - copy.entries
        span = distance < 0, distance.bit_length()
        if span in spans:
            with suppress(OSError):  # On Windows, one that is open somewhere stays until the next time.
                Path(copy.path).unlink()
        spans.add(span)


def _sweep(folder: Path) -> None:
    """Removes what killed writers left half copied."""
    for path in folder.iterdir():
        if _PARTIAL.fullmatch(path.name) and time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
            path.unlink(missing_ok=True)
