"""Experience."""

from commands.fields import Amount, Name, ask
from commands.registry import Command, command
from commands.run import Run
from ledger.language import N_
from ledger.officer import XpGained


@command("xp", N_("Award experience to an officer."), {"officer": "Pike", "gain": 2})
class Xp(Command):
    officer: Name = ask(N_("The officer."))
    gain: Amount = ask(N_("The XP awarded, by your book."))

    def carry_out(self, run: Run) -> None:
        run.emit(run.about_officer(self.officer).id, XpGained(self.gain))
