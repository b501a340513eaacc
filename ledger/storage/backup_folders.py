"""Where backups lie and what they are called: beside the campaign, and in a folder that the referee names."""

import os
import re
from contextlib import suppress
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path

from attrs import frozen

from ledger import clock
from ledger.errors import InvalidInput, StorageError
from ledger.storage.atomic_files import draft_in
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import config_folder, read_settings, write_privately
from ledger.text.language import N_, _, written
from ledger.text.system_errors import cause_of


class Reason(StrEnum):
    DAY = "day"
    TURN = "turn"
    CORRECTION = "correction"
    MERGE = "merge"
    FOLDER = "folder"
    RESTORED = "restored"
    REPLACED = "replaced"
    DAMAGED = "damaged"
    UNKNOWN = "unknown"


_WHY = {
    Reason.DAY: N_("After the day's first save"),
    Reason.TURN: N_("After the end of a turn"),
    Reason.CORRECTION: N_("Before a correction, an undo or a late entry"),
    Reason.MERGE: N_("Before a merge"),
    Reason.FOLDER: N_("For the second folder"),
    Reason.RESTORED: N_("Just after the file was replaced"),
    Reason.REPLACED: N_("The file as it was before a backup was put back"),
    Reason.DAMAGED: N_("The unreadable file that was replaced"),
    Reason.UNKNOWN: N_("Made by an earlier version, which noted no reason"),
}
_NAME = re.compile(
    r"([0-9]{6,})-([0-9a-f]{8})-([0-9a-f]{12})(?:-([0-9]{4}-[0-9]{2}-[0-9]{2}))?(?:-([a-z]+))?\.keelbook"
)


@frozen
class Backup:
    path: str
    entries: int
    campaign: str
    seal: str
    """The start of its last entry's seal."""
    day: date | None
    """Set if it is the first copy of that day."""
    made: datetime
    reason: Reason
    season: int | None = None
    """Counted from 1. None if no copy of that season can be read."""
    season_name: str | None = None
    other_season: bool = False
    """It is not of the season that the file holds now."""

    @property
    def set_aside(self) -> bool:
        """It was the campaign's own file, until another took its place."""
        return self.reason in (Reason.REPLACED, Reason.DAMAGED)

    def when(self) -> str:
        return written(self.made)

    def facts(self) -> str:
        """Why it was made, its season, and how far it goes."""
        season = _("Season {n}", n=self.season) if self.season else _("Season unknown")
        if self.season_name:
            season += f": {self.season_name}"
        if self.other_season:
            season += f" ({_('not the present season')})"
        return " · ".join([_(_WHY[self.reason]), season, _("Up to entry {n}", n=self.entries)])


def name_for(held: Checkpoint, day: date | None, reason: Reason) -> str:
    return f"{held.entry:06}-{held.campaign}-{held.digest[:12]}{f'-{day}' if day else ''}-{reason}.keelbook"


def folder_of(path: Path) -> Path:
    return path.with_name(path.stem + ".backups")


def copies_in(folder: Path, campaign: str | None) -> list[Backup]:
    """Those of one campaign, or of any, the last made last."""
    found: list[Backup] = []
    with suppress(OSError):
        for path in folder.iterdir():
            if (match := _NAME.fullmatch(path.name)) and campaign in (None, match[2]):
                with suppress(OSError, ValueError):  # Just thinned by a rival, or misnamed.
                    day = date.fromisoformat(match[4]) if match[4] else None
                    reason = Reason(match[5] or (Reason.DAY if day else Reason.UNKNOWN))
                    made = clock.local(datetime.fromtimestamp(path.stat().st_mtime))
                    found.append(Backup(str(path), int(match[1]), match[2], match[3], day, made, reason))
    # By time, not by entry: after a recovery the newest copies have lower numbers than the abandoned ones.
    return sorted(found, key=lambda each: (each.made, each.entries))


def folders_for(path: Path) -> list[Path]:
    """Where to look for a campaign's backups."""
    with suppress(StorageError):
        if (second := second_folder()) and second != folder_of(path).resolve():
            return [folder_of(path), second]
    return [folder_of(path)]


def _setting() -> Path:
    return config_folder() / "backups.json"


@frozen
class _Setting:
    second_folder: str | None


def second_folder() -> Path | None:
    try:
        setting = read_settings(_setting(), _Setting)
    except StorageError as error:
        message = _("{path} cannot be read. Name the second folder for backups again.", path=_setting())
        raise StorageError(message) from error
    return Path(setting.second_folder) if setting and setting.second_folder else None


def set_second_folder(folder: Path | None) -> None:
    """The folder must be there and take a file, so that a slip of the pen shows at once."""
    if folder is not None:
        folder = Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's own raises for an unknown user)
        if not os.path.isdir(folder):  # noqa: PTH112 (Path's own raises for a name that is too long)
            raise InvalidInput(
                _("There is no folder {folder}. Plug in its disk, or make the folder first.", folder=folder)
            )
        try:
            with draft_in(folder, "partial"):
                folder = folder.resolve()
        except OSError as error:
            raise InvalidInput(
                _("{path} cannot be written: {cause}.", path=folder, cause=cause_of(error))
            ) from error
    write_privately(_setting(), {"second_folder": folder and str(folder)})
