"""Figures read off the book's injury table. Each stays with the result that it was read for."""

from attrs import astuple, frozen

from commands.engine.run import Run
from ledger.model.vocabulary import Characteristic, Outcome
from ledger.text.language import _
from projections.battle.injury_table import DEATH, SERIOUS_WOUND


@frozen
class Row:
    result: int
    outcome: Outcome | None = None
    misses: int | None = None
    lasting: str | None = None
    lowers: Characteristic | None = None

    def over(self, other: "Row") -> "Row":
        """With its blanks filled from `other`."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Row(*(theirs if own is None else own for own, theirs in pairs))


def in_the_book(run: Run, result: int) -> Row:
    outcome = run.figure(f"injury.{result}.outcome")
    return Row(result, outcome and Outcome(outcome), run.figure(f"injury.{result}.misses"))


def row_for(run: Run, given: tuple[Row, ...], result: int) -> Row:
    """The supplement's own outcome, then the latest that was given for this injury, then the book's."""
    row = in_the_book(run, result)
    for each in given:
        row = each.over(row) if each.result == result else row
    return Row(result, Outcome.SERIOUS).over(row) if result == SERIOUS_WOUND else row


def take_down(run: Run, given: tuple[Row, ...], row: Row, officer: str) -> tuple[Row, ...]:
    """Adds the command's figures to those `given`, and to the book if it says to remember them."""
    _check_still_meant(run, row, officer)
    given += (row,)
    if row.result > SERIOUS_WOUND:
        run.figure(f"injury.{row.result}.outcome", row.outcome)
    if row.result > DEATH and row_for(run, given, row.result).outcome is not Outcome.RECOVERED:
        run.figure(f"injury.{row.result}.misses", row.misses)
    return given


def _check_still_meant(run: Run, row: Row, officer: str) -> None:
    """A correction or a ruling may change the result under figures that were read for another."""
    meant = int(run.names.bind("injury-result", bool, lambda: str(row.result)))
    if meant == row.result or DEATH in (meant, row.result):
        return
    book = in_the_book(run, row.result)
    # Beside a serious wound, any other outcome can only have been meant for the result above it.
    spare = row.result == SERIOUS_WOUND or (meant == SERIOUS_WOUND and row.outcome is not Outcome.SERIOUS)
    outcome_fits = spare or row.outcome in (None, book.outcome)
    misses_fit = row.misses in (None, book.misses) or (book.misses is None and not run.common.remember)
    if row.lasting or not (outcome_fits and misses_fit):
        message = _(
            "The book's figures for {name} were given for injury result {meant}, and it is now {result}.",
            name=run.world.name(officer),
            meant=meant,
            result=row.result,
        )
        run.forbid("injury-figures", message)
