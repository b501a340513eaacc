"""Opening the other copy of a merge. It is read from a temporary copy, so that nothing can change it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from commands.inputs.text_file import as_text
from commands.letters.text import LONGEST_TEXT, has_a_letter, too_long
from ledger.errors import BrokenChain, InvalidInput, KeelbookError, StorageError
from ledger.storage.application import Ledger
from ledger.storage.archive import restore_archive
from ledger.storage.archive_lines import SQLITE_HEADER
from ledger.storage.damage import holds_seals
from ledger.storage.raw_reading import copy_bytes, read_bytes
from ledger.text.language import _
from ledger.text.system_errors import cause_of
from projections.replay.history import History


@contextmanager
def other_copy(path: Path, name: str) -> Iterator[History]:
    """A campaign file or an archive, with its seals checked. `name` is what messages call it."""
    with TemporaryDirectory(prefix="keelbook-merge-") as folder, ExitStack() as stack:
        copy = Path(folder, "other.keelbook")
        try:
            _copy(path, copy)
            ledger = stack.enter_context(closing(Ledger(copy, Path(name))))
            history = History(ledger, ledger.check())
        except OSError as error:
            raise InvalidInput(
                _("{path} cannot be read: {cause}.", path=name, cause=cause_of(error))
            ) from error
        except BrokenChain as error:
            message = _(
                "{other} is damaged or was edited at entry {n}, so nothing was merged. "
                "'keelbook salvage' on it saves the entries before that one, and those can be merged.",
                other=name,
                n=error.entry,
            )
            raise StorageError(message) from error
        except KeelbookError as error:
            kind = StorageError if isinstance(error, StorageError) else InvalidInput
            raise kind(_("{other} cannot be merged. {why}", other=name, why=error)) from error
        yield history


def letters_in(path: Path) -> str | None:
    """The file's text, if it holds a letter and is no campaign or archive, whose notes might quote one."""
    content, text = b"", ""
    with suppress(OSError, InvalidInput):
        content = read_bytes(path, LONGEST_TEXT + 1)
        if not (content.startswith(SQLITE_HEADER) or b'"archive"' in content[:20]):
            text = as_text(content) if len(content) <= LONGEST_TEXT else content.decode("ascii", "ignore")
    if not has_a_letter(text):
        return None
    if len(content) > LONGEST_TEXT:
        raise too_long()
    return text


def _copy(path: Path, copy: Path) -> None:
    start = read_bytes(path, len(SQLITE_HEADER))
    if start == SQLITE_HEADER or (b"{" not in start and holds_seals(path)):
        copy_bytes(path, copy)
        if (journal := path.with_name(f"{path.name}-journal")).is_file():  # Left by a save that was cut off.
            shutil.copyfile(journal, f"{copy}-journal")
    elif b"{" in start:
        restore_archive(path, copy, lambda _draft: None)
    else:
        raise InvalidInput(
            _("It is neither a Keelbook campaign nor an archive of one.")
            + " "
            + _("There is no letter in it.")
        )
