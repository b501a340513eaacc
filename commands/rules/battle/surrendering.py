"""A surrender that is recorded after its battle, and so after the Luck that was spent in the game."""

from commands.engine.fields import Name, ask
from commands.engine.parties import AtTheTable, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.battle.games import follow_up
from commands.rules.battle.sides import Yielding, check_draw, ended_battle, new_surrenders
from ledger.model.battle import SurrenderAccepted
from ledger.text.language import N_


@command(
    "surrender",
    N_("Add a surrender to a battle that is recorded. Its Luck then comes after the Luck of the game."),
    {"battle": "Nassau", "warband": "Zeeleeuwen", "to": "Sea Hounds"},
)
class AddSurrender(Command):
    battle: Name = ask(N_("The battle's name."))
    warband: Name = ask(N_("The warband that surrenders."))
    to: Name = ask(N_("The warband that accepts."))
    compensated: bool = ask(N_("Compensation was taken."), False)

    def parties(self) -> Parties:
        return AtTheTable(for_any_warband=True)

    def carry_out(self, run: Run) -> None:
        battle = ended_battle(run, self.battle)
        new = new_surrenders(
            run, battle, (Yielding(by=self.warband, to=self.to, compensated=self.compensated),)
        )
        if battle.draw:
            check_draw(battle, (), (*battle.surrenders, *new))
        run.emit(battle.id, SurrenderAccepted(new))
        follow_up(run, run.world.battle(battle.id), [], new, rescued=False)
