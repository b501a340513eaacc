"""Tracking which result a typed figure was read for. The rule itself is in `injury.py`.

A player types what the book says of a result without naming the result, and the Surgeon may raise it
afterwards. So each figure is filed under the result that the player had in sight when he typed it.
"""

from collections.abc import Sequence
from typing import NoReturn

from attrs import define

from commands.engine.fields import Games, Name, ask
from commands.engine.run import Run
from commands.rules.aftermath.injury_rows import Row, row_for, take_down
from ledger.model.dice import Purpose
from ledger.model.officer import LastingInjury
from ledger.model.vocabulary import Characteristic, Outcome
from ledger.text.language import N_
from projections.battle.injury_table import DEATH, SERIOUS_WOUND, after_surgery

OUTCOME = N_("What your injury table says of a final result of 3 or more.")
MISSES = N_("The games that he must miss for a wound, from your book.")
LASTING = N_("The lasting injury that your book gives him.")
LOWERS = N_("The characteristic that it makes one step worse.")


@define
class InjuryNotes:
    """What an open question keeps of one injury."""

    officer: str
    battle: str | None
    outcome: Outcome | None = ask(OUTCOME, None)
    misses: Games | None = ask(MISSES, None)
    lasting: Name | None = ask(LASTING, None)
    lowers: Characteristic | None = ask(LOWERS, None)
    result: int | None = None
    """The result so far, for the question's wording."""
    treated_by: str | None = None
    """Kept while something is owed, so that what befalls the Surgeon later cannot undo his work."""
    rows: tuple[Row, ...] = ()
    """The figures given so far. Those of the fields above are the command's own, not yet among them."""
    asked: bool = False
    """The open question is for a figure of `result`."""


class InjuryFigures:
    """The book's table, as far as it is known for one injury. It asks the player for what it lacks."""

    def __init__(self, run: Run, notes: InjuryNotes) -> None:
        """Make it before the injury die is drawn."""
        self._run = run
        self._notes = notes
        self.roll_in_sight = run.dice.known(Purpose.INJURY, notes.officer)
        """The injury die, if whoever typed the command had seen it."""

    # Where the rule has got to

    def note_roll(self, rolled: int, surgeon_needs: int | None) -> None:
        """`surgeon_needs` is the face that would raise the result, or None if nobody can treat him."""
        if self.roll_in_sight or not self._run.dice.will_roll(Purpose.SURGEON, self._notes.officer):
            self._file_figures(self._result_in_sight(rolled, surgeon_needs))
        self._notes.result, self._notes.asked = rolled, False

    def note_final_result(self, result: int, treated_by: str | None) -> None:
        self._notes.result, self._notes.treated_by = result, treated_by
        self._file_figures(result)  # Typed before any die was seen, they can only mean the final one.

    @property
    def already_treated_by(self) -> str | None:
        return self._notes.treated_by

    # What the book says of a result

    def outcome(self, result: int) -> Outcome:
        return self._row(result).outcome or self._ask("outcome", list(Outcome))

    def misses(self, result: int) -> int:
        misses = self._row(result).misses
        return self._ask("misses") if misses is None else misses

    def lasting_injury(self, result: int) -> LastingInjury | None:
        row = self._row(result)
        return LastingInjury(row.lasting, row.lowers) if row.lasting else None

    def is_known_to_be_harmless(self, rolled: int) -> bool:
        """It asks nothing, and takes the command's own outcome at its word."""
        outcome = self._notes.outcome or self._row(rolled).outcome
        return rolled > SERIOUS_WOUND and outcome is Outcome.RECOVERED

    def _row(self, result: int) -> Row:
        return row_for(self._run, self._notes.rows, result)

    def _ask(self, need: str, options: Sequence[str] = ()) -> NoReturn:
        self._notes.asked = True
        self._run.ask(need, options)

    def _result_in_sight(self, rolled: int, surgeon_needs: int | None) -> int:
        """The result that the command's figures are for: the one asked about, else the latest in sight."""
        run, notes = self._run, self._notes
        if notes.asked and notes.result:
            return notes.result
        face = run.dice.known(Purpose.SURGEON, notes.officer)
        if surgeon_needs is None or (face is None and Purpose.SURGEON in run.common.decline):
            return rolled
        if face:
            return after_surgery(rolled) if face >= surgeon_needs else rolled
        # Figures that cannot describe the roll are given in the hope that the Surgeon will raise it.
        looks_ahead = rolled == DEATH or (
            rolled == SERIOUS_WOUND and notes.outcome not in (None, Outcome.SERIOUS)
        )
        return after_surgery(rolled) if looks_ahead else rolled

    def _file_figures(self, result: int) -> None:
        notes = self._notes
        if (row := Row(result, notes.outcome, notes.misses, notes.lasting, notes.lowers)) != Row(result):
            notes.rows = take_down(self._run, notes.rows, row, notes.officer)
            notes.outcome = notes.misses = notes.lasting = notes.lowers = None
