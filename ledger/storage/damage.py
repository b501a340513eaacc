"""What to tell the owner of a file that will not open. It is judged by its bytes, which SQLite may refuse."""

import re
from pathlib import Path

from ledger.errors import BrokenChain, Damaged, StorageError
from ledger.storage.backup_folders import Backup, copies_in, folder_of, folders_for
from ledger.storage.raw_reading import read_bytes
from ledger.storage.seals import SEAL_TOPIC
from ledger.text.language import _

LOOKED_AT = 4 * 2**20
_SEAL = SEAL_TOPIC.encode() + b'{"seal":"'
_OPENING = re.compile(rb'"format":\d+,"id":"([0-9a-f]{8})')
_FOLLOWS = b'"follows":[{'
"""In a later season's opening. The backups beside such a file may all be last season's."""


def _start_of(path: Path) -> bytes:
    try:
        return read_bytes(path, LOOKED_AT)
    except OSError:
        return b""


def campaign_in(path: Path) -> str | None:
    """Its id. If that is what is damaged, the folder beside the file tells whose it is."""
    if opening := _OPENING.search(content := _start_of(path)):
        named = opening[1].decode()
        if _FOLLOWS in content or any(copies_in(folder, named) for folder in folders_for(path)):
            return named
    beside = copies_in(folder_of(path), None)
    return beside[-1].campaign if beside else opening[1].decode() if opening else None


def backups_of(path: Path) -> list[list[Backup]]:
    """For each folder that has any, the last made last. Files that were replaced are not among them."""
    campaign = campaign_in(path)
    found = (copies_in(folder, campaign) for folder in folders_for(path) if campaign)
    return [kept for copies in found if (kept := [copy for copy in copies if not copy.set_aside])]


def _backups_in_words(path: Path) -> str:
    return " ".join(
        _(
            "Backups in {folder}: {count}; the latest, {name}, goes up to entry {entry}.",
            folder=Path(copies[-1].path).parent,
            count=len(copies),
            name=Path(copies[-1].path).name,
            entry=copies[-1].entries,
        )
        for copies in backups_of(path)
    )


def _advice(path: Path) -> str:
    keep = _(
        "Keep this file, and put nothing in its place: 'keelbook salvage -o NEW.keelbook' copies "
        "what is sound to a new one."
    )
    return f"{keep} {_backups_in_words(path) or _('No backup of it was found.')}"


def damaged(path: Path, entry: int | None = None) -> Damaged:
    """`entry` is the first whose seal fails, if the file could be read that far."""
    if entry is not None:
        return BrokenChain(entry, _advice(path))
    return Damaged(f"{_('{path} is damaged.', path=path)} {_advice(path)}")


def holds_seals(path: Path) -> bool:
    """Whether the file is a campaign, whatever has become of its header."""
    return _SEAL in _start_of(path)


def unrecognised(path: Path) -> StorageError:
    """For a file without Keelbook's header: it has lost it, or is something else."""
    if holds_seals(path):
        return damaged(path)
    said = _("{path} is not a Keelbook campaign.", path=path)
    if backups := _backups_in_words(path):
        said += f" {_('If it was one, keep it, though salvage finds no entry in it.')} {backups}"
    return StorageError(said)
