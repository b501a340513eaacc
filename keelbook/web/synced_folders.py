"""A campaign in a folder that is synced, where two computers can each leave their own copy."""

import os
from pathlib import Path

ONEDRIVE_ROOTS = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
"""The environment variables in which Windows keeps them."""


def in_onedrive(path: Path) -> bool:
    roots = filter(None, map(os.environ.get, ONEDRIVE_ROOTS))
    path = path.resolve()
    named = any(part.startswith("OneDrive") for part in path.parts)
    return named or any(path.is_relative_to(root) for root in roots)


def conflicted_copies(path: Path) -> list[str]:
    """The names of files beside it that are called as OneDrive and Dropbox call a copy that lost a race."""
    beside = (each for each in path.parent.glob(f"*{path.suffix}") if each.stem.startswith(path.stem))
    added = {each.name: each.stem.removeprefix(path.stem) for each in beside}
    # Windows names a computer in capitals, which tells club-LAPTOP from club-2 and club-salvaged-1.
    return sorted(
        name for name, end in added.items() if (end.startswith("-") and end.isupper()) or "conflict" in end
    )
