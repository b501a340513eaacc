"""The files around a campaign. A page asks for no path, and on a host it shows none."""

import os
import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import current_app, has_request_context, request
from werkzeug.datastructures import FileStorage

from commands.seasons.script import next_name
from keelbook import Campaign, Damaged, KeelbookError, StorageError, salvage
from keelbook.salvaging import Salvage
from keelbook.sent_file import called
from keelbook.taking_in import take_in
from keelbook.web.context import SITE, is_referee, site
from ledger.text.language import _


def damage_of(path: Path) -> Damaged | None:
    try:
        Campaign(path).close()
    except StorageError as error:
        return error if isinstance(error, Damaged) else None
    return None


def salvage_beside(path: Path) -> Salvage:
    names = (path.with_name(f"{path.stem}-salvaged-{number}.keelbook") for number in count(1))
    return salvage(path, next(each for each in names if not os.path.lexists(each)))


def take_in_upload(sent: FileStorage, path: Path) -> Campaign:
    """From wherever its stream stands."""
    name = sent.filename or ""
    with called(name), TemporaryDirectory(prefix="keelbook-sent-") as folder:
        sent.save(source := Path(folder, "upload"))
        return take_in(source, path, name)


def salvaged_from(path: Path) -> dict[str, Path]:
    ours = re.compile(rf"{re.escape(path.stem)}-salvaged-[0-9]+")
    return {str(each): each for each in path.parent.glob("*.keelbook") if ours.fullmatch(each.stem)}


def free_name_beside(path: Path) -> Path:
    stem = next_name(path.stem, "-")
    while os.path.lexists(new := path.with_name(f"{stem}.keelbook")):
        stem = next_name(stem, "-")
    return new


ONEDRIVE_ROOTS = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
"""The environment variables in which Windows keeps them."""


def in_onedrive(path: Path) -> bool:
    roots = filter(None, map(os.environ.get, ONEDRIVE_ROOTS))
    path = path.resolve()
    named = any(part.startswith("OneDrive") for part in path.parts)
    return named or any(path.is_relative_to(root) for root in roots)


def conflicted_copies(path: Path) -> list[str]:
    """The names of files beside it that are called as OneDrive and Dropbox call a copy that lost a race."""
    beside = (each for each in path.parent.glob(f"*{path.suffix}") if each.stem.startswith(path.stem))
    added = {each.name: each.stem.removeprefix(path.stem) for each in beside}
    # Windows names a computer in capitals, which tells club-LAPTOP from club-2 and club-salvaged-1.
    return sorted(
        name for name, end in added.items() if (end.startswith("-") and end.isupper()) or "conflict" in end
    )


def unreadable() -> StorageError:
    return StorageError(_("This campaign's file cannot be read just now. Tell whoever runs this server."))


def _for_a_guest(error: KeelbookError) -> KeelbookError:
    """The laptop's paths and commands are of no use on a player's phone."""
    if isinstance(error, Damaged):
        return StorageError(
            _("The campaign's file is damaged. Tell the referee, who can recover it on the laptop.")
        )
    if isinstance(error, StorageError) and site().campaign.path.name in error.plain:
        return StorageError(
            _("The laptop could not read or write the campaign's file. Try again, or tell the referee.")
        )
    return error


def _is_a_laptops_guest() -> bool:
    return "keelbook" in current_app.extensions and not (is_referee() or site().in_browser)


def without_server_paths(error: KeelbookError) -> KeelbookError:
    """The error as a reader may see it. For a laptop's referee, and for the operator, that is the error."""
    if not has_request_context():
        return error
    if SITE not in request.environ:
        return _for_a_guest(error) if _is_a_laptops_guest() else error
    if isinstance(error, Damaged):
        return unreadable()
    if isinstance(error, StorageError) and str(site().campaign.path.parent) in error.plain:
        return StorageError(
            _("The server could not read or write this campaign's files. Try again, or tell whoever runs it.")
        )
    return error
