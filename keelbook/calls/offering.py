"""The calls that say what could be recorded now, without trying it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from keelbook.calls import Calls
from projections.replay.points import moment_of

if TYPE_CHECKING:
    from commands.advice.offers import ShipsOnOffer
    from commands.engine.permissions import Player
    from projections.warband.prisoners import Prisoners


class Offering(Calls):
    def allows(self, command: Mapping[str, Any], player: Player) -> bool:
        """Whether the command is that player's to record today. A rule may still refuse it."""
        from commands.advice.offers import allows

        with self._connection.history() as history:
            return allows(history, command, player)

    def may_advance(self, warband: str) -> list[str]:
        """The ids of its officers whom the book's XP thresholds do not keep from a new advance."""
        from commands.advice.offers import free_to_advance

        with self._connection.history() as history:
            return free_to_advance(history.story, moment_of(history, warband, None)[1])

    def prisoners(self, warband: str) -> Prisoners:
        """Those whom it holds and its own men in captivity, each with the fates that are open to him."""
        from projections.warband.prisoners import prisoners_of

        with self._connection.history() as history:
            return prisoners_of(*moment_of(history, warband, None))

    def ships_on_offer(self, warband: str, player: Player | None = None) -> ShipsOnOffer:
        """The prizes that the player, or else the referee, could record for it."""
        from commands.advice.offers import ships_on_offer

        with self._connection.history() as history:
            return ships_on_offer(history.story, moment_of(history, warband, None)[1], player)
