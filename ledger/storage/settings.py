"""This user's config folder: what belongs to the machine, and is no part of any campaign."""

import json
import os
from pathlib import Path

from platformdirs import user_config_path

from ledger.errors import StorageError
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
