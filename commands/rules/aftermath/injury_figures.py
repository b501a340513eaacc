"""Tracking which result a typed figure was read for. The rule itself is in `injury.py`.

A player types what the book says of a result without naming the result, and the Surgeon may raise it
afterwards. So each figure is filed under the result that the player had in sight when he typed it.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NoReturn

from attrs import define

from commands.engine.fields import Games, Label, Name, ask
from commands.engine.run import Run
from commands.engine.unused_fields import leave_unused
from commands.rules.aftermath.injury_rows import Row, fate_for, row_for, take_down
from ledger.model.dice import Purpose, Unused
from ledger.model.mends import Mend
from ledger.model.officer import LastingInjury
from ledger.model.vocabulary import Characteristic, Fate, Outcome
from ledger.references import BattleId, OfficerId, WarbandId
from ledger.text.language import N_
from projections.battle.injury_table import after_surgery, fixed_fate, further_row, is_house_row, row_key

OUTCOME = N_("What your injury table says of a final result of 3 or more.")
MISSES = N_("The games that he must miss for a wound, from your book.")
LASTING = N_("The lasting injury that your book gives him.")
LOWERS = N_("The characteristic that it makes one step worse.")
CAPTOR = N_("The warband that takes him, if the club's table says capture and there are several.")


@define
class InjuryNotes:
    """What an open question keeps of one injury."""

    officer: OfficerId
    battle: BattleId | None
    outcome: Outcome | None = ask(OUTCOME, None)
    misses: Games | None = ask(MISSES, None)
    lasting: Label | None = ask(LASTING, None)
    lowers: Characteristic | None = ask(LOWERS, None)
    result: int | None = None
    """The result so far, for the question's wording."""
    treated_by: OfficerId | None = None
    """Kept while something is owed, so that what befalls the Surgeon later cannot undo his work."""
    rows: tuple[Row, ...] = ()
    """The figures given so far. Those of the fields above are the command's own, not yet among them."""
    asked: bool = False
    """The open question is for a figure of `result`."""
    captor: Name | None = ask(CAPTOR, None)
    surgeon: OfficerId | None = None
    """Who may treat him, if the battle was in an earlier season."""
    rivals: tuple[WarbandId, ...] = ()
    """The other sides of such a battle."""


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
        unsettled = self._run.dice.will_roll(Purpose.SURGEON, self._notes.officer) or self._rolls_on(rolled)
        if self.roll_in_sight or not unsettled:
            self._file_figures(self._result_in_sight(rolled, surgeon_needs))
        self._notes.result, self._notes.asked = rolled, False

    def note_final_result(self, result: int, treated_by: str | None) -> None:
        self._notes.result, self._notes.treated_by = result, treated_by
        if not self._rolls_on(result):
            self._file_figures(result)  # Typed before any die was seen, they can only mean the final one.

    def roll_further(self, row: int) -> int:
        """The row that decides: this one, unless it leads to a further table."""
        if self.fixed(row) is Fate.TABLE:
            row = self._notes.result = further_row(row, self._run.roll(Purpose.FURTHER, self._notes.officer))
            self._file_figures(row)
        return row

    def note_unused(
        self, final: int, fate: Fate, misses: int = 0, lasting: str | None = None, captor: str | None = None
    ) -> None:
        """Records whatever was given and is not what befell him."""
        run, notes = self._run, self._notes
        if not run.mended(Mend.LEAGUE_RULES):
            return
        self._file_figures(final)  # A Dodger may have left them waiting for a further die.
        for result in dict.fromkeys([*(row.result for row in notes.rows), final]):
            given = reduce(
                lambda old, new: new.over(old), (r for r in notes.rows if r.result == result), Row(result)
            )
            stands = result == final
            unused_lasting = None if stands and given.lasting == lasting else given.lasting
            leave_unused(
                run,
                Unused.ENDED_OTHERWISE if stands else Unused.OTHER_RESULT,
                outcome=None if stands and given.outcome == fate.value else given.outcome,
                misses=None if stands and given.misses == misses else given.misses,
                lasting=unused_lasting,
                lowers=given.lowers if unused_lasting else None,
                captor=notes.captor if stands and notes.captor != captor else None,
            )
            if not given.lasting:
                leave_unused(run, Unused.NO_LASTING, lowers=given.lowers)

    @property
    def captor(self) -> str | None:
        return self._notes.captor

    @property
    def last_seasons_surgeon(self) -> str | None:
        return self._notes.surgeon

    @property
    def last_seasons_rivals(self) -> tuple[str, ...]:
        return self._notes.rivals

    @property
    def already_treated_by(self) -> str | None:
        return self._notes.treated_by

    # What the book says of a result

    def fixed(self, row: int) -> Fate | None:
        return fixed_fate(self._run.world.campaign.book, row)

    def is_house(self, row: int) -> bool:
        return is_house_row(self._run.world.campaign.book, row)

    def fate(self, row: int) -> Fate:
        return fate_for(self._run, self._notes.rows, row) or self._ask("outcome", list(Outcome))

    def misses(self, row: int, fate: Fate) -> int:
        """Only a wound must have a figure."""
        misses = self._row(row).misses
        if misses is None and fate in (Fate.WOUNDED, Fate.SERIOUS):
            self._ask("misses")
        return misses or 0

    def lasting_given(self, row: int) -> LastingInjury | None:
        given = self._row(row)
        return LastingInjury(given.lasting, given.lowers) if given.lasting else None

    def lasting_in_the_book(self, row: int) -> LastingInjury | None:
        name, lowers = (self._run.figure(f"{row_key(row)}.{column}") for column in ("lasting", "lowers"))
        return LastingInjury(name, lowers and Characteristic(lowers)) if name else None

    def is_known_to_be_harmless(self, rolled: int) -> bool:
        """It asks nothing, and takes the command's own outcome at its word."""
        outcome = self._notes.outcome or self._row(rolled).outcome
        return (self.fixed(rolled) or outcome) in (Fate.RECOVERED, Outcome.RECOVERED)

    def _row(self, result: int) -> Row:
        return row_for(self._run, self._notes.rows, result)

    def _ask(self, need: str, options: Sequence[str] = ()) -> NoReturn:
        self._notes.asked = True
        self._run.ask(need, options)

    def _rolls_on(self, result: int) -> bool:
        """Whether the program is to throw a further die, which names the row."""
        return self.fixed(result) is Fate.TABLE and self._run.dice.will_roll(
            Purpose.FURTHER, self._notes.officer
        )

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
        fixed = self.fixed(rolled)
        looks_ahead = fixed is Fate.DEATH or (
            fixed is not None and fixed is not Fate.TABLE and notes.outcome not in (None, fixed.value)
        )
        return after_surgery(rolled) if looks_ahead else rolled

    def _file_figures(self, result: int) -> None:
        notes = self._notes
        if self.fixed(result) is Fate.TABLE and (
            face := self._run.dice.known(Purpose.FURTHER, notes.officer)
        ):
            result = further_row(result, face)
        if (row := Row(result, notes.outcome, notes.misses, notes.lasting, notes.lowers)) != Row(result):
            notes.rows = take_down(self._run, notes.rows, row, notes.officer)
            notes.outcome = notes.misses = notes.lasting = notes.lowers = None
