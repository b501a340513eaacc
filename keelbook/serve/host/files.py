"""What the operator does to the folder's files. Nothing here deletes or overwrites a campaign."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from keelbook import Campaign, Damaged, KeelbookError, PutBack, StorageError, salvage
from keelbook.putting_back import put_in_its_place
from keelbook.salvaging import Salvage
from keelbook.serve.host.clubs import Club, Clubs
from ledger.storage.damage import backups_of
from ledger.storage.new_file import check_name_is_free
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from ledger.text.system_errors import cause_of

TAKEN_OFF = "taken-off"
_STAMPED = re.compile(r"(.+)\.\d{4}-\d\d-\d\d-\d{12}\.keelbook", re.DOTALL)


@frozen
class State:
    club: Club
    title: str
    checkpoint: Checkpoint | None = None
    trouble: KeelbookError | None = None

    @property
    def damaged(self) -> bool:
        return isinstance(self.trouble, Damaged)


def state_of(club: Club) -> State:
    """The file is opened apart from its pages, so that a list does not fill the host's memory."""
    try:
        with Campaign(club.path) as campaign:
            return State(club, campaign.name(), Checkpoint.read(campaign.checkpoint()))
    except KeelbookError as error:
        last_copy = next((_title(Path(copies[-1].path)) for copies in backups_of(club.path)), None)
        return State(club, last_copy or club.name, trouble=error)


def _title(path: Path) -> str | None:
    """None if it has no name of its own, or cannot be read."""
    with suppress(KeelbookError), Campaign(path) as campaign:
        if (name := campaign.name()) != path.stem:
            return name
    return None


def salvage_in_place(club: Club, seen: str | None) -> Salvage:
    """Without the fingerprint of the file that the operator saw, it only tells what would be kept."""
    with _scratch_folder(club.path.parent) as scratch:
        saved = salvage(club.path, scratch / "salvaged.keelbook")
        if seen is not None and saved.path:
            with club.shut():
                mend_links(club, put_in_its_place(club.path, Path(saved.path), seen))
        return saved


def mend_links(club: Club, done: PutBack) -> None:
    """After its file was replaced. If that is another season's, today's links hold, and no revoked one."""
    earlier, keyring, before = club.keyring, club.site().keyring, done.warbands_before
    if earlier and earlier is not keyring:
        keyring.take_over(earlier)
        before = done.warbands_after
    keyring.follow(before, done.warbands_after)


def take_off(clubs: Clubs, club: Club) -> None:
    """Its links and backups stay where they are, for the day when it is put back."""
    with club.shut(), _plain_errors(club.path):
        _set_aside(club.path)
        club.keyring = None
    clubs.look_again()


def _addresses_taken_off(folder: Path) -> dict[str, str]:
    found = (_STAMPED.fullmatch(path.name) for path in sorted((folder / TAKEN_OFF).glob("[!.]*.keelbook")))
    return {each[0]: each[1] for each in found if each}


def taken_off(folder: Path) -> dict[str, str]:
    """What each campaign is called, by its file's name."""
    addresses = _addresses_taken_off(folder)
    return {file: _title(folder / TAKEN_OFF / file) or address for file, address in addresses.items()}


def put_back(clubs: Clubs, file: str) -> None:
    if address := _addresses_taken_off(clubs.folder).get(file):
        check_name_is_free(path := clubs.folder / f"{address}.keelbook")
        with _plain_errors(path):
            _move(clubs.folder / TAKEN_OFF / file, path)
        clubs.look_again()


def _set_aside(path: Path) -> None:
    (path.parent / TAKEN_OFF).mkdir(exist_ok=True)
    _move(path, path.parent / TAKEN_OFF / f"{path.stem}.{datetime.now(UTC):%Y-%m-%d-%H%M%S%f}.keelbook")


def _move(path: Path, to: Path) -> None:
    """With a killed writer's journal, which SQLite would otherwise play into the next file of that name."""
    path.rename(to)
    if (journal := Path(f"{path}-journal")).exists():
        journal.rename(f"{to}-journal")


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    with _plain_errors(folder), TemporaryDirectory(dir=folder, prefix=".") as scratch:
        yield Path(scratch)


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{path} cannot be written: {cause}.", path=path, cause=cause_of(error))
        raise StorageError(message) from error
