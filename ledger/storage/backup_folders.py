"""Where backups lie and what they are called: beside the campaign, and in a folder that the referee names."""

import json
import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from attrs import frozen

from ledger.errors import InvalidInput, StorageError
from ledger.storage.atomic_files import draft_in
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import config_folder, write_privately
from ledger.text.language import _
from ledger.text.system_errors import cause_of

_NAME = re.compile(r"([0-9]{6,})-([0-9a-f]{8})-([0-9a-f]{12})(?:-([0-9]{4}-[0-9]{2}-[0-9]{2}))?\.keelbook")


@frozen
class Backup:
    path: str
    entries: int
    campaign: str
    seal: str
    """The start of its last entry's seal."""
    day: date | None
    """Set if it is the first copy of that day."""


def name_for(held: Checkpoint, day: date | None) -> str:
    return f"{held.entry:06}-{held.campaign}-{held.digest[:12]}{f'-{day}' if day else ''}.keelbook"


def folder_of(path: Path) -> Path:
    return path.with_name(path.stem + ".backups")


def copies_in(folder: Path, campaign: str | None) -> list[Backup]:
    """Those of one campaign, or of any, the last made last."""
    found: list[tuple[int, int, Backup]] = []
    with suppress(OSError):
        for path in folder.iterdir():
            if (match := _NAME.fullmatch(path.name)) and campaign in (None, match[2]):
                with suppress(OSError, ValueError):  # Just thinned by a rival, or named for no real day.
                    day = date.fromisoformat(match[4]) if match[4] else None
                    copy = Backup(str(path), int(match[1]), match[2], match[3], day)
                    found.append((path.stat().st_mtime_ns, copy.entries, copy))
    # By time, not by entry: after a recovery the newest copies have lower numbers than the abandoned ones.
    return [each[2] for each in sorted(found, key=lambda each: each[:2])]


def folders_for(path: Path) -> list[Path]:
    """Where to look for a campaign's backups."""
    with suppress(StorageError):
        if (second := second_folder()) and second != folder_of(path).resolve():
            return [folder_of(path), second]
    return [folder_of(path)]


def _setting() -> Path:
    return config_folder() / "backups.json"


def second_folder() -> Path | None:
    try:
        named = json.loads(_setting().read_bytes())["second_folder"]
        return None if named is None else Path(named)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, TypeError, KeyError) as error:
        message = _("{path} cannot be read. Name the second folder for backups again.", path=_setting())
        raise StorageError(message) from error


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


@frozen
class Backups:
    folder: str
    second_folder: str | None
    copies: tuple[Backup, ...]
    """Folder by folder, the last made last."""
    lines: tuple[str, ...]


def survey(path: Path, campaign: str) -> Backups:
    copies = tuple(copy for folder in folders_for(path) for copy in copies_in(folder, campaign))
    lines, second = [_("Backups are kept in {folder}.", folder=folder_of(path))], None
    try:
        if not (second := second_folder()):
            lines.append(_("No second folder is named, so they share the campaign's disk."))
        elif os.path.isdir(second):  # noqa: PTH112 (Path's own raises for a drive that is not ready)
            lines.append(_("They are also copied to {folder}.", folder=second))
        else:
            lines.append(_("{folder} is missing. It gets its copy at a save when it is back.", folder=second))
    except StorageError as error:
        lines.append(error.message)
    return Backups(str(folder_of(path)), str(second) if second else None, copies, tuple(lines))
