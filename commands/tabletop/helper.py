"""What the table helpers' commands share: they work alone, or record their result in a battle."""

from attrs import frozen

from commands.engine.dice_source import DiceSource
from commands.engine.fields import missing
from commands.engine.parties import AtTheTable, Parties
from commands.engine.registry import Command
from commands.engine.run import Run
from commands.tabletop import Reading
from ledger.errors import InvalidInput, MissingField, Refused
from ledger.events import Fact
from ledger.model.battle import Battle
from ledger.model.dice import Purpose
from ledger.text.language import _


@frozen
class Aids:
    dice: DiceSource
    subject: str
    reading: Reading
    battle: Battle | None = None

    def roll(self, purpose: Purpose) -> int:
        if (face := self.dice.draw(purpose, self.subject)) is None:
            raise Refused(
                _(
                    "This needs one more face in dice.{die}, and nothing is rolled here: give it. "
                    "A dry run and a correction never roll.",
                    die=purpose.value,
                ),
                path=("dice", purpose.value),
                plain=_("This needs one more die: {die}.", die=purpose.label),
            )
        return face


class Helper(Command):
    __slots__ = ()

    def parties(self) -> Parties:
        return AtTheTable()

    def work_out(self, aids: Aids) -> Fact:
        raise NotImplementedError

    def missing(self, field: str) -> MissingField:
        return missing(self, field)

    def check_against(self, run: Run, battle: Battle) -> None:
        """Refuses what the battle's record contradicts."""

    def carry_out(self, run: Run) -> None:
        if not run.common.battle:
            raise InvalidInput(
                _(
                    "{do} is recorded only in a battle, so give the field battle. "
                    "To roll without recording, run 'keelbook {do}'.",
                    do=self.do,
                ),
                path=("battle",),
                plain=_("This is recorded only in a battle. Choose one."),
            )
        battle = run.names.battle(run.common.battle)
        run.about(battle.id, None)
        self.check_against(run, battle)
        run.dice.roller = (
            run.roller
        )  # The game cannot wait, so a helper rolls what it lacks without being asked.
        run.emit(battle.id, self.work_out(Aids(run.dice, battle.id, run.reading, battle)))
