"""Writing an export: whole or not at all, and never over a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import StorageError
from ledger.storage.atomic_files import draft_in, put_in_place
from ledger.storage.new_file import is_campaign
from ledger.text.language import _
from ledger.text.system_errors import cause_of


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path beside `path`, which takes its place if the block succeeds."""
    try:
        if path.suffix.lower() == ".keelbook" or is_campaign(path):
            raise StorageError(_("{path} is a campaign's name, and an export never takes one.", path=path))
        # Renaming onto a link, such as /dev/stdout, would destroy the link itself.
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise StorageError(_("{path} is not a plain file, so it is not replaced.", path=path))
        with draft_in(path.parent) as draft:
            yield draft
            put_in_place(draft, path)
    except OSError as error:
        raise StorageError(
            _("{path} cannot be written: {cause}.", path=path, cause=cause_of(error))
        ) from error


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
