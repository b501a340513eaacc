"""A page asks for no path: the next season gets a free name beside this one."""

import os
from pathlib import Path

from commands.seasons.script import next_name


def free_name_beside(path: Path) -> Path:
    stem = next_name(path.stem, "-")
    while os.path.lexists(new := path.with_name(f"{stem}.keelbook")):
        stem = next_name(stem, "-")
    return new
