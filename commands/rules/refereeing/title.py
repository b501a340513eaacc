"""The campaign's name."""

from commands.engine.fields import Label, ask
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.model.campaign import CampaignNamed
from ledger.streams import CAMPAIGN
from ledger.text.language import N_


@command("title", N_("Name the campaign, or change its name."), {"name": "The Spanish Main"})
class Title(Command):
    may_be_late = False

    name: Label = ask(N_("The campaign's name, for pages and print."))

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, CampaignNamed(self.name))
