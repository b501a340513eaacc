"""Another name for a battle whose own is taken."""

import re
from collections.abc import Collection
from itertools import count

from commands.engine.fields import LONGEST_NAME
from ledger.errors import Refused
from ledger.text.spelling import fold


class NameTaken(Refused):
    """A terminal or a form can offer `free` in its place."""

    def __init__(self, message: str, free: str) -> None:
        super().__init__(message, path=("name",))
        self.free = free


def numbered(name: str, taken: Collection[str]) -> str:
    """Reef becomes "Reef (2)", and that becomes "Reef (3)". The names in `taken` are folded."""
    stem = re.sub(r" \(\d{1,2}\)$", "", name)
    names = (f"{stem[: LONGEST_NAME - len(f' ({n:02})')].rstrip()} ({n})" for n in count(2))
    return next(each for each in names if fold(each) not in taken)
