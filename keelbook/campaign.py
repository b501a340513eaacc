"""The public API. The command line and the web pages use nothing else to read or write a campaign."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from keelbook.calls.examining import Examining
from keelbook.calls.exporting import Exporting
from keelbook.calls.league import League
from keelbook.calls.letters import Letters
from keelbook.calls.merging import Merging
from keelbook.calls.offering import Offering
from keelbook.calls.pairing import Pairing
from keelbook.calls.reading import Reading
from keelbook.calls.recording import Recording, read_campaign_name
from keelbook.calls.safekeeping import Safekeeping
from keelbook.calls.seasons import Seasons
from keelbook.connection import Connection
from ledger import clock
from ledger.events import Event
from ledger.storage.archive import restore_archive
from ledger.storage.new_file import new_file, open_campaign
from projections.replay.history import History
from projections.warband.owed import every_prompt


class Campaign(
    Letters,
    Recording,
    Merging,
    Reading,
    Offering,
    League,
    Pairing,
    Examining,
    Exporting,
    Safekeeping,
    Seasons,
):
    """One campaign file. Every call sees what other processes have written, and checks it first.

    Threads may share one. Errors are `KeelbookError`s, and after one nothing has been stored.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._connection = Connection(self.path)
        with self._connection.history():
            pass

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        commands: Iterable[Mapping[str, Any]] = (),
        *,
        name: str | None = None,
    ) -> Self:
        """Starts a campaign, with `commands` if given. It never overwrites, and leaves no file on failure.

        Its `name` takes no entry number. The command `title` changes it.
        """
        name = None if name is None else read_campaign_name(name)
        with new_file(Path(path)) as ledger:
            open_campaign(ledger, os.urandom(16).hex(), clock.today(), name)
            if commands:
                with cls(ledger.location) as draft:
                    draft.apply(commands)
        return cls(path)

    @classmethod
    def restore(cls, archive: str | os.PathLike[str], path: str | os.PathLike[str]) -> Self:
        """Makes a campaign at `path` from an archive or a club file, with the same checkpoint.

        It never overwrites.
        """
        tried: list[History] = []

        def read(location: Path, events: Sequence[Event]) -> object:
            with cls(location) as draft, draft._connection.history() as history:
                history.load_story(events)
                tried.append(history)
                return draft.log(), every_prompt(history)

        restore_archive(Path(archive), Path(path), read)
        campaign = cls(path)
        campaign._connection.take_over(*tried)  # Or its first page would replay everything again.
        return campaign

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
