"""No input is dropped in silence: an entry records each field that it had no use for, and why.

A rule reports its own fields with `leave_unused`. The common fields are checked here, after every command.
"""

from collections.abc import Collection, Iterator
from typing import Any

from commands.engine.run import Run
from ledger.errors import InvalidInput
from ledger.events import Event
from ledger.model.dice import Unused
from ledger.model.inputs import Input, InputUnused
from ledger.model.mends import Mend
from ledger.model.warband import QuestionRaised


def leave_unused(run: Run, why: Unused, **values: object) -> None:
    """Records those of the fields that have a value. A procedure calls it once it can no longer stop."""
    for field, value in values.items():
        if value is not None and value != ():
            _record(run, InputUnused(Input(field), why))


def typed(run: Run, field: str) -> Any:
    """The field as this very command gave it, where a procedure may hold an earlier entry's too."""
    return run.names.step.command.get(field)


def leave_common_fields_unused(run: Run, own: Collection[str]) -> None:
    """`own` are the fields of the command itself, which may have taken over a common one."""
    if run.mended(Mend.LEAGUE_RULES):
        for fact in list(_of_common_fields(run, own)):
            _record(run, fact)


def _record(run: Run, fact: InputUnused) -> None:
    if run.mended(Mend.LEAGUE_RULES) and all(event.fact != fact for event in run.events):
        run.emit(run.subject, fact)


def _of_common_fields(run: Run, own: Collection[str]) -> Iterator[InputUnused]:
    common = run.common
    if common.battle and not run.battle and "battle" not in own:
        yield InputUnused(Input.BATTLE, Unused.NOT_CONCERNED)
    tells_namesakes_apart = "warband" not in own or typed(run, "officer")
    if common.warband and tells_namesakes_apart and not _concerns(run, common.warband):
        yield InputUnused(Input.WARBAND, Unused.NOT_CONCERNED)
    if common.override and not run.broken:
        yield InputUnused(Input.OVERRIDE, Unused.NOTHING_BROKEN)
    if common.remember and not _asks_the_book(run):
        yield InputUnused(Input.REMEMBER, Unused.NO_FIGURE)
    for die in common.decline:
        if die not in run.heeded and not any(die in _declined_in(event) for event in run.events):
            yield InputUnused(Input.DECLINE, run.dice.reasons.get(die, Unused.NOT_NEEDED), die)


def _concerns(run: Run, name: str) -> bool:
    try:
        warband = run.names.warband(name)
    except InvalidInput:
        return False
    own = {warband.id, *warband.officers, *warband.prisoners}
    fought = run.battle is not None and warband.id in run.battle.warbands
    return fought or any(event.originator_id in own for event in run.events)


def _asks_the_book(run: Run) -> bool:
    """Whether it gave a figure of the book. With no number given, a figure that it could have given will do.

    Forms offer "Remember this" ticked, beside inputs that may stay empty.
    """
    if any(given is not None for given in run.figures_given):
        return True
    waits = any(type(event.fact) is QuestionRaised for event in run.events)
    return (waits or bool(run.figures_given)) and int not in map(type, run.names.step.command.values())


def _declined_in(event: Event) -> tuple[object, ...]:
    return event.fact.question.declined if type(event.fact) is QuestionRaised else ()
