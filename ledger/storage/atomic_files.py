"""Files that are written under a temporary name, and take their real one only when they are whole."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.storage.raw_reading import copy_bytes

WAITS = (0.02, 0.05, 0.1, 0.3, 0.5)


@contextmanager
def draft_in(folder: Path, suffix: str = "draft", mode: int = 0o666) -> Iterator[Path]:
    """A new, empty file. Unless the block puts it in place, it is removed."""
    draft = folder / f".{os.urandom(6).hex()}.{suffix}"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):  # A leftover must not hide the error that ended the block.
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """Close `draft` first: Windows neither renames nor replaces a file that is open."""
    _name(draft, lambda: draft.replace(path))


def put_under_new_name(draft: Path, path: Path) -> None:
    """As `put_in_place`, but raises FileExistsError rather than overwrite a rival's file."""

    def link() -> None:
        try:
            os.link(draft, path)
        # A stick's file system has no links, nor has a browser's. On Windows, a rename never overwrites.
        except (OSError, AttributeError):
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            draft.rename(path)

    _name(draft, link)


def copy_whole(source: Path, path: Path) -> None:
    with draft_in(path.parent, "partial", source.stat().st_mode & 0o666 | 0o600) as draft:
        copy_bytes(source, draft)
        put_in_place(draft, path)


def make_folder(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _sync_names(folder.parent)


def _sync_names(folder: Path) -> None:
    """Syncing a file does not sync its name, so a power cut could take a copy and keep what came after it."""
    with suppress(OSError):  # Windows opens no folder, and some file systems sync none.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _name(draft: Path, give_name: Callable[[], object]) -> None:
    with draft.open("r+b") as file:  # Without this, a power cut can leave the named file empty.
        os.fsync(file.fileno())
    _patiently(give_name)
    _sync_names(draft.parent)


def _patiently(give_name: Callable[[], object]) -> None:
    for seconds in WAITS:
        with suppress(PermissionError):  # A virus scanner or a sync client opens each new file for a moment.
            give_name()
            return
        time.sleep(seconds)
    give_name()
