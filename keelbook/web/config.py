"""The user's config folder, and what the launcher remembers in it."""

import json
import os
from pathlib import Path
from typing import Any

from attrs import asdict, evolve, frozen
from cattrs import BaseValidationError, structure
from platformdirs import user_config_path

from keelbook import StorageError
from ledger.language import _


def config_folder() -> Path:
    return Path(os.environ.get("KEELBOOK_CONFIG") or user_config_path("keelbook", appauthor=False))


def write_privately(path: Path, content: object) -> None:
    """As JSON, whole or not at all, for this user's eyes."""
    draft = path.with_suffix(f".{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(content), "utf-8")
        draft.replace(path)
    except OSError as error:
        raise StorageError(
            _("{path} cannot be written: {cause}.", path=path, cause=error.strerror)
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
