"""A refusal: the input of its form at which it is shown, and the inputs that it adds."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from commands.engine.fields import Path
from keelbook import KeelbookError, MissingField, Refused, Stale
from keelbook.typed import command_fields
from keelbook.web.context import is_referee
from keelbook.web.forms.commands import INPUTS, Command, Inputs
from keelbook.web.forms.reading import text, was_sent
from keelbook.web.forms.submission import AddedInput, Problem, form_inputs, subject_of, submission
from ledger.errors import MissingChoice, UnknownName

_ADDED = re.compile(r"extra\.(\d{1,4})\.(\w+)")


def refuse(error: KeelbookError, commands: Sequence[Command] = (), *, at: str | None = None) -> None:
    """Has the posted form shown again with this error: at the input that it concerns, or else `at`."""
    problem = submission().problem = Problem(error, submission().news, [at] if at else [])
    line = error.line or 1
    if at or isinstance(error, Stale) or line > len(commands):
        problem.inputs = problem.inputs or [key for key in error.path[:1] if isinstance(key, str)]
        return
    command = commands[line - 1]
    known = command_fields(command["do"])
    part, inputs, field = _follow(command, error)
    fields = error.fields if isinstance(error, MissingChoice) else [field] if field else []
    problem.inputs = [inputs.of(each) for each in fields] or [inputs.of("")]
    if fields or len(commands) > 1:
        subject = subject_of(part)
        # A form about one warband need not be told which.
        problem.subject = None if len(commands) == 1 and subject == part.get("warband") else subject
    for asked in added_inputs_sent(commands):
        if (asked.line, (asked.field.key,)) == (line, error.path):
            problem.inputs = [asked.name]
    if isinstance(error, MissingField) and error.field in known:
        problem.asks = AddedInput(line, known[error.field], command)
    elif isinstance(error, Refused) and error.waivable and is_referee():
        problem.asks = AddedInput(line, known["override"], command)


def _follow(command: Command, error: KeelbookError) -> tuple[Command, Inputs, str | None]:
    """The innermost object on the error's path that says where it was read from, and the field of it."""
    part, inputs, field = command, command.get(INPUTS, Inputs()), None
    value: Any = command
    for key in _path(command, error):
        if isinstance(key, str) and (field is None or field == "dice"):
            field = key
        elif f"{field}.{key}" in inputs.renamed:
            field = f"{field}.{key}"
        try:
            value = value[key]
        except (LookupError, TypeError):
            break
        if isinstance(value, dict) and INPUTS in value:
            part, inputs, field = value, value[INPUTS], None
    return part, inputs, field


def _path(command: Command, error: KeelbookError) -> Path:
    """A rule knows only the name that it could not find, or a field of the command that it was running."""
    if isinstance(error, UnknownName) and not error.path:
        return next(_paths_to(error.name, command), ())
    if (
        error.path
        and error.path[0] not in command_fields(command["do"])
        and len(command.get("with", ())) == 1
    ):
        return ("with", 0, *error.path)
    return error.path


def _paths_to(name: str, value: Any) -> Iterator[Path]:
    if value == name:
        yield ()
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from ((key, *rest) for rest in _paths_to(name, part))


def problem_at(name: str | None = None) -> Problem | None:
    """The refusal, if it is still to be shown and concerns that input. None stands for the whole form."""
    state = submission()
    problem = state.problem
    if not problem or problem.shown or not was_sent(state.drawing) or (name and not problem.is_at(name)):
        return None
    problem.shown = True
    if name and problem.asks and problem.asks.field.key != "override":
        problem.asks = None  # The form has its own input for the figure.
    return problem


def unshown_problem() -> Problem | None:
    """The refused form may be gone: another phone has answered it, or the reader may not use it."""
    problem = submission().problem
    return None if problem is None or problem.shown else problem


def added_inputs_sent(commands: Sequence[Command]) -> list[AddedInput]:
    """Those of the posted form that still count."""
    found = []
    for name in form_inputs():
        if (named := _ADDED.fullmatch(name)) and 1 <= int(named[1]) <= len(commands) and text(name):
            command = commands[int(named[1]) - 1]
            field = command_fields(command["do"]).get(named[2])
            if field and field.key not in ("by", "key", *command):
                found.append(AddedInput(int(named[1]), field, command))
    lapsed = [
        each for each in found if form_inputs().get(f"for.{each.name}", each.asked_for) != each.asked_for
    ]
    unpriced = {each.line for each in lapsed if each.field.key != "override"}
    return [
        each
        for each in found
        if each not in lapsed and not (each.field.key == "remember" and each.line in unpriced)
    ]


def last_override() -> str:
    """The reason that this form gave last, to offer for the next rule that is broken."""
    reasons = [
        value for key, value in form_inputs().items() if _ADDED.fullmatch(key) and key.endswith(".override")
    ]
    return next(filter(None, reversed(reasons)), "")
