"""What the launcher remembers in the user's config folder."""

from contextlib import suppress
from typing import Any

from attrs import asdict, evolve, frozen

from ledger.errors import StorageError
from ledger.storage.settings import config_folder, read_settings, write_privately


@frozen
class LastLaunch:
    campaign: str | None = None
    phones: bool = False


def last_launch() -> LastLaunch:
    with suppress(StorageError):
        return read_settings(config_folder() / "launch.json", LastLaunch) or LastLaunch()
    return LastLaunch()


def remember(**changes: Any) -> None:
    write_privately(config_folder() / "launch.json", asdict(evolve(last_launch(), **changes)))
