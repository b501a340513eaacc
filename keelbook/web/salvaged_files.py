"""A page asks for no path: it salvages a file to a free name beside it."""

import os
import re
from itertools import count
from pathlib import Path

from keelbook import Campaign, Damaged, Salvage, StorageError, salvage


def damage_of(path: Path) -> Damaged | None:
    try:
        Campaign(path).close()
    except StorageError as error:
        return error if isinstance(error, Damaged) else None
    return None


def salvage_beside(path: Path) -> Salvage:
    names = (path.with_name(f"{path.stem}-salvaged-{number}.keelbook") for number in count(1))
    return salvage(path, next(each for each in names if not os.path.lexists(each)))


def salvaged_from(path: Path) -> dict[str, Path]:
    ours = re.compile(rf"{re.escape(path.stem)}-salvaged-[0-9]+")
    return {str(each): each for each in path.parent.glob("*.keelbook") if ours.fullmatch(each.stem)}
