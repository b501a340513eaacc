"""Opening the other copy of a merge. It is read from a temporary copy, so that nothing can change it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from commands.inputs.text_file import as_text
from commands.letters.text import LONGEST_TEXT, has_a_letter, too_long
from keelbook.sent_file import Form, called, checked_copy, form_of
from ledger.errors import BrokenChain, Damaged, InvalidInput, KeelbookError, StorageError
from ledger.storage.archive_lines import SQLITE_HEADER
from ledger.storage.raw_reading import read_bytes
from ledger.text.language import _
from projections.replay.history import History


@contextmanager
def other_copy(path: Path, name: str) -> Iterator[History]:
    """A campaign file, an archive or a club file, with its seals checked. `name` is what messages call it."""
    with ExitStack() as stack:
        try:
            with called(name, path):
                if form_of(path) is Form.OTHER:
                    neither = _("It is neither a Keelbook campaign nor an archive of one.")
                    raise InvalidInput(f"{neither} {_('There is no letter in it.')}")
            history = stack.enter_context(checked_copy(path, name))
        except BrokenChain as error:
            message = _(
                "{other} is damaged or was edited at entry {n}, so nothing was merged. "
                "'keelbook salvage' on it saves the entries before that one, and those can be merged.",
                other=name,
                n=error.entry,
            )
            raise StorageError(message) from error
        except Damaged as error:
            message = _(
                "{other} is damaged, so nothing was merged. "
                "'keelbook salvage' on it saves what is sound, and that can be merged.",
                other=name,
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
