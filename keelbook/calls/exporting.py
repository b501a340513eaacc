"""The calls that make something to hand out: a pack, a chronicle, a digest or a file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from keelbook.calls import Calls
from ledger import clock
from projections.replay.history import Moment
from projections.replay.live import until_the_next_entry
from projections.replay.points import At, Cutter, read_point

if TYPE_CHECKING:
    from ledger.progress import Progress
    from projections.battle.pack import Pack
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

    def digest(self, at: At = None) -> str:
        """The last evening played up to `at`, as one chat message that ends in the checkpoint."""
        from exports.chat.digest import digest_as_text
        from projections.chronicle.digest import digest

        with self._connection.history() as history:
            return digest_as_text(
                until_the_next_entry(Moment(history, Cutter(history, None).cut(read_point(at))), digest)
            )

    def export(
        self,
        out: str | os.PathLike[str],
        form: Literal["jsonl", "sqlite", "html"] = "jsonl",
        at: At = None,
        *,
        notes: bool = False,
        progress: Progress = iter,
    ) -> None:
        """Writes the campaign to a file, whole or not at all. An archive cannot be cut `at` a point.

        "html" is the pocket copy, which holds people's notes only with `notes`. The others always hold them.
        """
        from exports.whole import export_campaign

        with self._connection.history() as history:
            name, today = self._connection.path.stem, clock.today()
            export_campaign(history, Path(out), form, at, progress, name=name, made=today, notes=notes)
