"""The campaign turn."""

from commands.registry import Command, command
from commands.run import Run
from ledger.campaign import TurnEnded
from ledger.language import N_
from ledger.streams import CAMPAIGN


@command("turn", N_("End the campaign turn."), {})
class Turn(Command):
    def carry_out(self, run: Run) -> None:
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, TurnEnded(run.world.campaign.turn))
