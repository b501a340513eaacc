"""The calls about who plays whom in this turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keelbook.calls import Calls
from projections.replay.history import Moment
from projections.replay.points import At, Cutter, moment_of, read_point

if TYPE_CHECKING:
    from projections.league.games import NextGames, PairedGame


class Pairing(Calls):
    def pairings(self, absent: Sequence[str] = ()) -> list[list[str]]:
        """Games for those who have not played in this turn and are not `absent`. A bye is a list of one."""
        from projections.chronicle.players import players_of
        from projections.league.matching import suggested

        with self._connection.history() as history:
            now = history.now()
            names = [absent] if isinstance(absent, str) else absent
            away = {moment_of(history, name, None)[1] for name in names}
            return [list(map(now.name, sides)) for sides in suggested(now, away, players_of(now))]

    def weigh_games(self, games: Sequence[Sequence[str]]) -> list[PairedGame]:
        """What to note about games between these warbands: a rematch, an earlier bye, a gap in rating."""
        from projections.league.games import weighed

        with self._connection.history() as history:
            sides = [[moment_of(history, name, None)[1] for name in game] for game in games if game]
            return weighed(history.now(), sides)

    def next_games(self, at: At = None) -> NextGames:
        """The turn's published games, which of them are played, and who has yet to play.

        At `turn:2` they are that turn's, as it ended.
        """
        from projections.league.games import next_games

        with self._connection.history() as history:
            return next_games(
                Moment(history, Cutter(history, None, before_turn_ends=True).cut(read_point(at)))
            )

    def games_overdue(self) -> list[tuple[str, ...]]:
        """The ids of the sides of each game that was published for the last turn, and is not recorded."""
        from projections.replay.lateness import games_overdue

        with self._connection.history() as history:
            return games_overdue(history.story)
