"""A campaign that somebody has sent, in any of its forms. Nothing here changes the file that he gave."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import InvalidInput, KeelbookError
from ledger.storage.application import Ledger
from ledger.storage.archive import restore_archive
from ledger.storage.archive_lines import SQLITE_HEADER
from ledger.storage.club_file import LOOKED_AT, is_club_file
from ledger.storage.damage import holds_seals
from ledger.storage.raw_reading import copy_bytes, read_bytes
from ledger.text.language import _
from ledger.text.system_errors import cause_of
from projections.replay.history import History


class Form(Enum):
    CAMPAIGN = auto()
    ARCHIVE = auto()
    """Bare, or wrapped as a club file."""
    OTHER = auto()


def form_of(path: Path) -> Form:
    """By its content, since a chat may rename it. A campaign that has lost its header is still one."""
    start = read_bytes(path, LOOKED_AT)
    if start.startswith(SQLITE_HEADER):
        return Form.CAMPAIGN
    if is_club_file(start) or b"{" in start[: len(SQLITE_HEADER)]:
        return Form.ARCHIVE
    return Form.CAMPAIGN if holds_seals(path) else Form.OTHER


@contextmanager
def checked_copy(path: Path, name: str) -> Iterator[History]:
    """Of a campaign or an archive, with its seals checked. `name` is what errors call it."""
    with ExitStack() as stack:
        with called(name, path):
            copy = Path(stack.enter_context(TemporaryDirectory(prefix="keelbook-sent-")), "copy.keelbook")
        with called(name, path, copy):
            if form_of(path) is Form.ARCHIVE:
                restore_archive(path, copy, lambda _draft, _events: None)
            else:
                copy_bytes(path, copy)
                if (journal := Path(f"{path}-journal")).is_file():  # Left by a save that was cut off.
                    shutil.copyfile(journal, f"{copy}-journal")
            ledger = stack.enter_context(closing(Ledger(copy)))
            history = History(ledger, ledger.check())
        yield history


@contextmanager
def called(name: str, *paths: Path) -> Iterator[None]:
    """Errors speak of the name that the sender knows, in place of these temporary paths."""
    try:
        yield
    except OSError as error:
        raise InvalidInput(_("{path} cannot be read: {cause}.", path=name, cause=cause_of(error))) from error
    except KeelbookError as error:
        for path in (str(each) for each in paths if each.is_absolute()):
            error.message, error.plain = error.message.replace(path, name), error.plain.replace(path, name)
        raise
