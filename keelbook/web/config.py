"""What the launcher remembers in the user's config folder."""

import json
from typing import Any

from attrs import asdict, evolve, frozen
from cattrs import BaseValidationError, structure

from ledger.storage.settings import config_folder, write_privately


@frozen
class Habits:
    campaign: str | None = None
    phones: bool = False


def habits() -> Habits:
    try:
        return structure(json.loads((config_folder() / "launch.json").read_bytes()), Habits)
    except (OSError, ValueError, TypeError, BaseValidationError):
        return Habits()


def remember(**changes: Any) -> None:
    write_privately(config_folder() / "launch.json", asdict(evolve(habits(), **changes)))
