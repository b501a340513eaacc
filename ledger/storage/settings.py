"""This user's config folder: what belongs to the machine, and is no part of any campaign."""

import json
import os
from datetime import date
from pathlib import Path
from typing import TypeVar

from cattrs import ForbiddenExtraKeysError
from platformdirs import user_config_path

from ledger.errors import StorageError
from ledger.storage.atomic_files import draft_in, put_in_place
from ledger.storage.strict import WrongType, strict_converter
from ledger.text.language import _
from ledger.text.system_errors import cause_of

T = TypeVar("T")
converter = strict_converter(detailed=False)
converter.register_structure_hook(date, lambda text, _kind: date.fromisoformat(text))
converter.register_unstructure_hook(date, date.isoformat)
_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, WrongType, ForbiddenExtraKeysError)


def config_folder() -> Path:
    return Path(os.environ.get("KEELBOOK_CONFIG") or user_config_path("keelbook", appauthor=False))


def read_settings(path: Path, kind: type[T]) -> T | None:
    """None if there is no such file. Raises StorageError if it cannot be read, or does not hold a `kind`."""
    try:
        return converter.structure(json.loads(path.read_bytes()), kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, RecursionError, *_MALFORMED) as error:
        message = _("The settings in {path} cannot be read. Delete that file to start afresh.", path=path)
        raise StorageError(message) from error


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
