"""The referee's penalties and awards in the standings."""

from commands.engine.fields import Name, Points, Reason, ask
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import InvalidInput, Refused
from ledger.model.league import PointsAdjusted
from ledger.text.language import N_, _
from projections.league.points import gives_points


@command(
    "points",
    N_("Dock a warband league points, or award it some."),
    {"warband": "Sea Hounds", "change": -1, "reason": "did not turn up"},
)
class AdjustPoints(Command):
    warband: Name = ask(N_("The warband."))
    change: Points = ask(N_("The points, whole or with a half. A penalty is negative."))
    reason: Reason = ask(N_("Why."))

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        warband = run.warband(self.warband)
        run.about(warband.id, None)  # No part of its last battle, which it would follow in a move or an undo.
        if not self.change:
            raise InvalidInput(_("A change of 0 would move nothing."), path=("change",))
        if not gives_points(run.world.campaign.book):
            said = _("The club's book has no league points.")
            raise Refused(
                f"{said} {_('Give them first, as in: remember points.win=3.')}",
                plain=f"{said} {_('Give the points for a win first.')}",
            )
        run.emit(warband.id, PointsAdjusted(int(2 * self.change), self.reason))
