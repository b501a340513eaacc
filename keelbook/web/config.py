"""The user's config folder, and what the launcher remembers in it."""

import json
import os
from pathlib import Path
from typing import Any

from attrs import asdict, evolve, frozen
from cattrs import BaseValidationError, structure
from platformdirs import user_config_path

from keelbook import StorageError
from ledger.storage.atomic_files import draft_in, put_in_place
from ledger.text.language import _
from ledger.text.system_errors import cause_of


def config_folder() -> Path:
    return Path(os.environ.get("KEELBOOK_CONFIG") or user_config_path("keelbook", appauthor=False))


def write_privately(path: Path, content: object) -> None:
    """As JSON, whole or not at all, for this user's eyes."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_in(path.parent, mode=0o600) as draft:
            draft.write_text(json.dumps(content), "utf-8")
            put_in_place(draft, path)
    except OSError as error:
        raise StorageError(
            _("{path} cannot be written: {cause}.", path=path, cause=cause_of(error))
        ) from error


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
