"""The calls about a campaign's backups."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.calls import Calls
from ledger import clock

if TYPE_CHECKING:
    from keelbook.putting_back import PutBack
    from ledger.storage.backup_list import Backups


class Safekeeping(Calls):
    def backups(self) -> Backups:
        """The copies that exist, and where new ones go."""
        from ledger.storage.backup_list import survey

        return survey(self._connection.path)

    def put_back(
        self, backup: str | os.PathLike[str], *, dry_run: bool = False, expect: str | None = None
    ) -> PutBack:
        """Gives the file the contents of a backup of this season, and keeps what it held as another backup.

        A dry run tells what would be left out. With `expect`, that run's `seen`, it is refused if the file
        has changed since. It works on a damaged file too.
        """
        from keelbook.putting_back import put_back

        with self._connection.shut():
            return put_back(self._connection.path, Path(backup), dry_run=dry_run, expect=expect)

    def copy_to(self, path: str | os.PathLike[str]) -> None:
        """Makes a checked copy of the file, whole even while others record. It never overwrites."""
        from ledger.storage.backups import copy_to

        with self._connection.history() as history:
            copy_to(history.ledger, Path(path))

    def set_backup_folder(self, folder: str | os.PathLike[str] | None) -> None:
        """Names this machine's second folder for every campaign's backups, and copies this one there."""
        from ledger.storage.backup_folders import Reason, set_second_folder
        from ledger.storage.backups import Copier

        with self._connection.history() as history:
            set_second_folder(None if folder is None else Path(folder))
            copier = Copier(history.ledger, history.checkpoint().campaign, clock.today())
            self._connection.backup_failures = copier.after_saving(None if folder is None else Reason.FOLDER)

    @property
    def unsaved_rolls(self) -> dict[str, list[tuple[int, int]]]:
        """What the program threw for entries that were then blocked, for a caller to keep over a restart."""
        return self._connection.unsaved_rolls

    @property
    def backup_failures(self) -> list[str]:
        """Why a backup could not be made when this object last tried. A receipt says the same."""
        return list(self._connection.backup_failures)
