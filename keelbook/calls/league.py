"""The calls about the league: the standings and the club's tallies."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from keelbook.calls import Calls
from projections.replay.history import Moment
from projections.replay.points import At, Cutter, Point, moment_of, read_point

if TYPE_CHECKING:
    from projections.league.standings import Standing
    from projections.league.tallies import TallyAccount


class League(Calls):
    def standings(self, at: At = None) -> list[Standing]:
        """The league table, in order. Points and ratings use the book as it stands at that point."""
        from projections.league.standings import standings

        with self._connection.history() as history:
            return standings(Moment(history, Cutter(history, None).cut(read_point(at))))

    def tallies(self, warband: str, at: At = None) -> list[TallyAccount]:
        """Each of the club's tallies for that warband and its officers, with its history."""
        from projections.league.tallies import tally_accounts

        with self._connection.history() as history:
            return tally_accounts(*moment_of(history, warband, read_point(at)))

    def point_in_words(self, at: int | str | date) -> str:
        """The heading of whatever is cut at that point, such as "After the end of turn 2"."""
        with self._connection.history() as history:
            return Cutter(history, None).in_words(Point.read(at))
