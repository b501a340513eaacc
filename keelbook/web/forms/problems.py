"""A refusal, and the input of its form at which it is shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import define
from flask import g

from commands.engine.fields import Path
from keelbook import KeelbookError, LogEntry, MissingField, NotAllowed, Refused, Stale
from keelbook.typed import command_fields
from keelbook.web.context import is_referee
from keelbook.web.files import without_server_paths
from keelbook.web.forms.extras import Extra, extras_sent, subject_of
from keelbook.web.forms.reading import INPUTS, Command, Inputs, was_sent
from ledger.errors import MissingChoice, UnknownName


@define
class Problem:
    error: KeelbookError
    news: Sequence[LogEntry] = ()
    """What others recorded while the form lay open."""
    inputs: Sequence[str] = ()
    """The names of the inputs concerned. One that ends in a dot stands for all that begin so."""
    subject: str | None = None
    """The officer or item concerned."""
    asks: Extra | None = None
    """What would let the command through, should the form have no input for it."""
    shown: bool = False

    @property
    def status(self) -> int:
        return 409 if isinstance(self.error, Stale) else 403 if isinstance(self.error, NotAllowed) else 422

    @property
    def words(self) -> str:
        plain = without_server_paths(self.error).plain
        return f"{self.subject}: {plain}" if self.subject and self.subject not in plain else plain

    def is_at(self, name: str) -> bool:
        return any(name == each or (each.endswith(".") and name.startswith(each)) for each in self.inputs)


def refuse(error: KeelbookError, commands: Sequence[Command] = (), *, at: str | None = None) -> None:
    """Has the posted form shown again with this error: at the input that it concerns, or else `at`."""
    problem = g.problem = Problem(error, g.get("news", ()), [at] if at else [])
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
    for extra in extras_sent(commands):
        if (extra.line, (extra.field.key,)) == (line, error.path):
            problem.inputs = [extra.name]
    if isinstance(error, MissingField) and error.field in known:
        problem.asks = Extra(line, known[error.field], command)
    elif isinstance(error, Refused) and error.waivable and is_referee():
        problem.asks = Extra(line, known["override"], command)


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
    problem: Problem | None = g.get("problem")
    if not problem or problem.shown or not was_sent(g.get("form")) or (name and not problem.is_at(name)):
        return None
    problem.shown = True
    if name and problem.asks and problem.asks.field.key != "override":
        problem.asks = None  # The form has its own input for the figure.
    return problem


def unshown_problem() -> Problem | None:
    """The refused form may be gone: another phone has answered it, or the reader may not use it."""
    problem: Problem | None = g.get("problem")
    return None if problem is None or problem.shown else problem
