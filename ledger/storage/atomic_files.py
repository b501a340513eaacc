"""Files that are written under a temporary name, and take their real one only when they are whole."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
    with draft.open("r+b") as file:  # Without this, a power cut can leave `path` empty.
        os.fsync(file.fileno())
    for seconds in WAITS:
        with suppress(PermissionError):  # A virus scanner or a sync client opens each new file for a moment.
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)
