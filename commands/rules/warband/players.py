"""Naming a warband's player. The name gives no right to record: only a link does."""

from commands.engine.fields import Label, Name, ask
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.model.league import PlayerNamed
from ledger.text.language import N_


@command(
    "player",
    N_("Say who plays a warband, for the standings and its sheet."),
    {"warband": "Sea Hounds", "name": "Anna"},
)
class NamePlayer(Command):
    warband: Name = ask(N_("The warband."))
    name: Label | None = ask(N_("The player's name; leave it out to show none."), None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.names.warband(self.warband)
        run.about(warband.id, None)
        run.emit(warband.id, PlayerNamed(self.name))
