"""The calls that end a season, and lead to the next."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.calls import Calls
from projections.replay.history import Moment
from projections.replay.live import until_the_next_entry
from projections.replay.points import At, Cutter, read_point

if TYPE_CHECKING:
    from keelbook.season_preview import NextSeason
    from projections.chronicle.finale import Finale
    from projections.record.seasons import Season


class Seasons(Calls):
    def finale(self, at: At = None) -> Finale:
        """The champion, the table, the honours and the dead, as they stand at that point."""
        from projections.chronicle.finale import finale

        with self._connection.history() as history:
            return until_the_next_entry(Moment(history, Cutter(history, None).cut(read_point(at))), finale)

    def next_season(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        warbands: Sequence[str] | None = None,
        keep_tallies: Sequence[str] = (),
        gold: int | None = None,
        luck: int | None = None,
        name: str | None = None,
        dry_run: bool = False,
        expect: str | None = None,
        by: str | None = None,
    ) -> NextSeason:
        """Makes a campaign at `path` that goes on from this one, whole or not at all. It never overwrites.

        `warbands` are by default all that have not retired. Tallies restart, but for `keep_tallies`.
        `gold` and `luck` give every warband that figure in place of its own.
        A dry run makes nothing, and needs no path.
        With `expect`, a checkpoint, it is refused if this campaign has moved on.
        """
        from keelbook.seasons import next_season

        return next_season(
            self._connection,
            None if path is None else Path(path),
            warbands=[warbands] if isinstance(warbands, str) else warbands,
            keep_tallies=[keep_tallies] if isinstance(keep_tallies, str) else keep_tallies,
            gold=gold,
            luck=luck,
            name=name,
            dry_run=dry_run,
            expect=expect,
            by=by,
        )

    def earlier_seasons(self) -> tuple[Season, ...]:
        """Those from which this one was begun, the latest first."""
        from projections.record.seasons import earlier_seasons

        with self._connection.history() as history:
            return earlier_seasons(history.now())
