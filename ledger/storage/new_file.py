"""Bringing a campaign file into being: whole or not at all, and never over another file."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from ledger.errors import StorageError
from ledger.events import Event, Stamp
from ledger.model.campaign import CampaignOpened
from ledger.model.rulings import default_readings
from ledger.model.seasons import EarlierSeason
from ledger.model.vocabulary import Ability
from ledger.storage.application import APPLICATION_ID, FORMAT_VERSION, Ledger
from ledger.storage.atomic_files import draft_in, put_under_new_name
from ledger.storage.seals import BEFORE_OPENING
from ledger.streams import CAMPAIGN
from ledger.text.language import _
from ledger.text.system_errors import cause_of


@contextmanager
def new_file(path: Path) -> Iterator[Ledger]:
    """An empty ledger under a temporary name, which takes the name `path` if the block succeeds."""
    check_name_is_free(path)
    try:
        with draft_in(path.parent) as draft:
            with closing(Ledger(draft, path)) as ledger, ledger.plain_errors():
                with ledger.datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    cursor.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                ledger.recorder.create_table()
                yield ledger
            put_under_new_name(draft, path)
    except FileExistsError:
        raise _taken(path) from None
    except OSError as error:
        raise StorageError(
            _("{path} cannot be created: {cause}.", path=path, cause=cause_of(error))
        ) from error


def check_name_is_free(path: Path) -> None:
    if os.path.lexists(path):
        raise _taken(path)


def _taken(path: Path) -> StorageError:
    return StorageError(_("{path} already exists, and is never overwritten.", path=path))


def is_campaign(path: Path) -> bool:
    """By SQLite's own reading: opening the file directly would drop this process's locks on it."""
    if not path.is_file():
        return False
    with closing(Ledger(path)) as ledger, suppress(StorageError):
        return bool(ledger.pragma("application_id") == APPLICATION_ID)
    return False


def open_campaign(
    ledger: Ledger,
    campaign_id: str,
    today: date,
    name: str | None = None,
    follows: tuple[EarlierSeason, ...] = (),
) -> None:
    """Stores entry 0. Its seal covers the format, the id, name, readings, abilities and earlier seasons."""
    opened = CampaignOpened(FORMAT_VERSION, campaign_id, default_readings(), tuple(Ability), name, follows)
    ledger.append([Event(CAMPAIGN, 1, Stamp(0, ((0, 0), 0), today), opened)], BEFORE_OPENING)
