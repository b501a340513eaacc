"""The calls that make something to hand out: a pack, a chronicle, a digest or a file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from keelbook.calls import Calls
from ledger import clock
from ledger.errors import InvalidInput
from ledger.text.language import _
from projections.replay.history import Moment
from projections.replay.live import until_the_next_entry
from projections.replay.points import At, Cutter, moment_of, officer_called, read_point

if TYPE_CHECKING:
    from ledger.progress import Progress
    from projections.battle.pack import Pack
    from projections.chronicle.careers import Career
    from projections.chronicle.evening import Evening
    from projections.chronicle.view import Chronicle


class Exporting(Calls):
    def pack(self, warbands: Sequence[str] = (), at: At = None) -> Pack:
        """What a game night prints, for these warbands or for all that still play."""
        from projections.battle.pack import pack

        with self._connection.history() as history:
            return pack(history, warbands, read_point(at))

    def chronicle(self, at: At = None) -> Chronicle:
        from projections.chronicle.view import chronicle

        with self._connection.history() as history:
            return until_the_next_entry(Moment(history, Cutter(history, None).cut(read_point(at))), chronicle)

    def career(self, warband: str, officer: str, at: At = None, *, as_known: bool = False) -> Career:
        from projections.chronicle.careers import career
        from projections.warband.sheet import sheet_of

        with self._connection.history() as history:
            moment, key = moment_of(history, warband, read_point(at), as_known)
            man = officer if moment.get(officer) else officer_called(history, officer, key)
            if not (line := next((each for each in sheet_of(moment, key).officers if each.id == man), None)):
                raise InvalidInput(_("{name} is not in the campaign at that point.", name=moment.name(man)))
            return career(moment, line)

    def evening(self, at: At = None) -> Evening:
        """The news since the last turn ended, or of the turn or day that `at` names."""
        from projections.chronicle.evening import evening

        with self._connection.history() as history:
            return evening(history, read_point(at))

    def digest(self, at: At = None) -> str:
        """The `evening` as one chat message that ends in the checkpoint."""
        from exports.chat.evening import evening_as_text

        return evening_as_text(self.evening(at))

    def export(
        self,
        out: str | os.PathLike[str],
        form: Literal["jsonl", "txt", "sqlite", "html"] = "jsonl",
        at: At = None,
        *,
        notes: bool = False,
        progress: Progress = iter,
    ) -> None:
        """Writes the campaign to a file, whole or not at all. An archive cannot be cut `at` a point.

        "txt" is the club file: the archive, packed for a chat. "html" is the pocket copy, which holds
        people's notes only with `notes`. The others always hold them.
        """
        from exports.whole import export_campaign

        with self._connection.history() as history:
            name, today = self._connection.path.stem, clock.today()
            export_campaign(history, Path(out), form, at, progress, name=name, made=today, notes=notes)
