"""The campaign's turn and its name."""

from commands.engine.fields import Label, ask
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.recruiting.generator import Generating
from commands.rules.recruiting.recruiter import offer_rerolls
from ledger.model.campaign import CampaignNamed, TurnEnded
from ledger.model.dice import Purpose
from ledger.streams import CAMPAIGN
from ledger.text.language import N_


@command("turn", N_("End the campaign turn."), {}, dice=(Purpose.RECRUITER,))
class Turn(Command):
    may_be_late = False

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, TurnEnded(run.world.campaign.turn))
        for warband in run.world.warbands():
            run.drop(warband.id, run.questions(warband.id, None, Generating.name))
            if not warband.retired_in:
                offer_rerolls(run, warband.id)


@command("title", N_("Name the campaign, or change its name."), {"name": "The Spanish Main"})
class Title(Command):
    may_be_late = False

    name: Label = ask(N_("The campaign's name, for pages and print."))

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, CampaignNamed(self.name))
