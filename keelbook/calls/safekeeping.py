"""The calls about a campaign's backups."""

from __future__ import annotations

import os
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.calls import Calls

if TYPE_CHECKING:
    from ledger.storage.backup_folders import Backups


class Safekeeping(Calls):
    def backups(self) -> Backups:
        """The copies that exist, and where new ones go."""
        from ledger.storage.backup_folders import survey

        with self._connection.history() as history:
            return survey(history.ledger.location, history.checkpoint().campaign)

    def copy_to(self, path: str | os.PathLike[str]) -> None:
        """Makes a checked copy of the file, whole even while others record. It never overwrites."""
        from ledger.storage.backups import copy_to

        with self._connection.history() as history:
            copy_to(history.ledger, Path(path))

    def set_backup_folder(self, folder: str | os.PathLike[str] | None) -> None:
        """Names this machine's second folder for every campaign's backups, and copies this one there."""
        from ledger.storage.backup_folders import set_second_folder
        from ledger.storage.backups import Copier

        with self._connection.history() as history:
            set_second_folder(None if folder is None else Path(folder))
            copier = Copier(history.ledger, history.checkpoint().campaign, date.today())
            self._connection.backup_failures = copier.after_saving(wanted=folder is not None)

    @property
    def backup_failures(self) -> list[str]:
        """Why a backup could not be made when this object last tried. A receipt says the same."""
        return list(self._connection.backup_failures)
