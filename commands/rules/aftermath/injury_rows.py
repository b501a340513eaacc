"""Figures read off the book's injury table. Each stays with the result that it was read for."""

from collections.abc import Sequence

from attrs import astuple, frozen

from commands.engine.fields import at_field
from commands.engine.run import Run
from ledger.errors import Refused
from ledger.model.battle import Battle
from ledger.model.officer import CaptureSpared, Officer, OfficerCaptured, row_number
from ledger.model.vocabulary import Characteristic, Fate, Outcome
from ledger.model.warband import PrisonerTaken
from ledger.text.language import _
from projections.battle.injury_table import fixed_fate, row_key


@frozen
class Row:
    result: int
    """Two digits for a row of a further table."""
    outcome: Outcome | None = None
    misses: int | None = None
    lasting: str | None = None
    lowers: Characteristic | None = None

    def over(self, other: "Row") -> "Row":
        """With its blanks filled from `other`."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Row(*(theirs if own is None else own for own, theirs in pairs))


def in_the_book(run: Run, result: int) -> Row:
    """Its outcome, if that is one which an entry could give, and its games."""
    key = row_key(result)
    return Row(result, Outcome.named(run.figure(f"{key}.outcome") or ""), run.figure(f"{key}.misses"))


def row_for(run: Run, given: tuple[Row, ...], result: int) -> Row:
    """The latest that was given for this injury, then the book's."""
    row = in_the_book(run, result)
    for each in given:
        row = each.over(row) if each.result == result else row
    return row


def fate_for(run: Run, given: tuple[Row, ...], result: int) -> Fate | None:
    """The supplement's or the club's own, whatever was given."""
    outcome = row_for(run, given, result).outcome
    return fixed_fate(run.world.campaign.book, result) or (Fate(outcome) if outcome else None)


def take_down(run: Run, given: tuple[Row, ...], row: Row, officer: str) -> tuple[Row, ...]:
    """Adds the command's figures to those `given`, and to the book if it says to remember them."""
    _check_still_meant(run, row, officer)
    given += (row,)
    if not fixed_fate(run.world.campaign.book, row.result):
        run.figure(f"{row_key(row.result)}.outcome", row.outcome)
    if fate_for(run, given, row.result) not in (Fate.RECOVERED, Fate.DEATH, Fate.TABLE):
        run.figure(f"{row_key(row.result)}.misses", row.misses)
    for column in ("lasting", "lowers"):
        if figure := getattr(row, column):
            run.note_lookup(f"{row_key(row.result)}.{column}", figure)
    return given


def _check_still_meant(run: Run, row: Row, officer: str) -> None:
    """A correction or a ruling may change the result under figures that were read for another."""
    meant = int(run.names.bind("injury-result", bool, lambda: str(row.result)))
    fixed, fixed_then = (fixed_fate(run.world.campaign.book, each) for each in (row.result, meant))
    if meant == row.result or Fate.DEATH in (fixed, fixed_then):
        return
    book = in_the_book(run, row.result)
    # Beside a fixed outcome, such as a 2's serious wound, any other was meant for the result above it.
    spare = bool(fixed or (fixed_then and row.outcome != fixed_then.value))
    outcome_fits = spare or row.outcome in (None, book.outcome)
    misses_fit = row.misses in (None, book.misses) or (book.misses is None and not run.common.remember)
    if row.lasting or not (outcome_fits and misses_fit):
        message = _(
            "The book's figures for {name} were given for injury result {meant}, and it is now {result}.",
            name=run.world.name(officer),
            meant=row_number(meant),
            result=row_number(row.result),
        )
        run.forbid("injury-figures", message)


@at_field("captor")
def named_captor(run: Run, patient: Officer, battle: Battle | None, name: str) -> str:
    captor = run.warband(name)
    if captor.id == patient.warband:
        raise Refused(_("{name} cannot be captured by his own warband.", name=patient.name))
    if battle and captor.id not in battle.warbands:
        run.forbid(
            "capture", _("{captor} did not fight in {battle}.", captor=captor.name, battle=battle.name)
        )
    return captor.id


def captor_for(run: Run, patient: Officer, sides: Sequence[str], named: str | None) -> str | None:
    """The one named, else the only other side. None if he is held already, or there is nobody to hold him."""
    if patient.captor:
        return None
    rivals = [each for each in sides if each != patient.warband and not run.world.warband(each).retired_in]
    if not named and len(rivals) > 1:
        run.ask("captor", rivals)
    return named or next(iter(rivals), None)


def seize(run: Run, patient: Officer, captor: str | None) -> None:
    if captor:
        run.emit(patient.id, OfficerCaptured(captor))
        run.emit(captor, PrisonerTaken(patient.id))
    else:
        run.emit(patient.id, CaptureSpared(patient.captor))
