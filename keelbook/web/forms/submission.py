"""The state of a form during one request: what was sent, and what came of it.

`submit`, `refuse` and `preview` write it. Pages and templates read it, through `submission()`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, define, frozen
from flask import request
from werkzeug.datastructures import MultiDict

from keelbook import EarlierPlace, KeelbookError, LogEntry, NotAllowed, Stale
from keelbook.typed import Field
from keelbook.web.context import once_a_request, sheets
from keelbook.web.files import without_server_paths
from keelbook.web.forms.commands import Command, digest
from keelbook.web.forms.review import Review
from ledger.streams import is_id
from projections.record.log import Roll

_NAMES = ("officer", "item", "modification", "model", "name", "warband")


@frozen
class AddedInput:
    """An input that a refusal adds to its form: a figure that the book lacks, or a reason to override.

    It stays in sight for as long as it counts, and counts only for the command that it was asked for.
    """

    line: int
    field: Field
    command: Command

    @property
    def name(self) -> str:
        return f"extra.{self.line}.{self.field.key}"

    @property
    def subject(self) -> str | None:
        return subject_of(self.command)

    @property
    def asked_for(self) -> str:
        """An override is for the whole command as it was refused; a figure, for the thing that it prices."""
        if self.field.key == "override":
            return digest(
                {key: value for key, value in self.command.items() if key not in ("also", "keep_all", "who")}
            )
        return digest(self.command["do"], *(self.command.get(key) for key in _NAMES[1:4]))


def subject_of(part: Mapping[str, Any]) -> str | None:
    """The officer or thing that a command, or an object inside it, is about."""
    keys = _NAMES if "item" not in part else ("item",)
    name = next((part[key] for key in keys if isinstance(part.get(key), str)), None)
    return name and (name_of(name) if is_id(name) else name[:60])


def name_of(stream: str) -> str | None:
    """Of the warband or officer with this id."""
    every = sheets(retired=True)
    names = {officer.id: officer.name for sheet in every for officer in sheet.officers}
    return (names | {sheet.id: sheet.warband for sheet in every}).get(stream)


@define
class Problem:
    error: KeelbookError
    news: Sequence[LogEntry] = ()
    """What others recorded while the form lay open."""
    inputs: Sequence[str] = ()
    """The names of the inputs concerned. One that ends in a dot stands for all that begin so."""
    subject: str | None = None
    """The officer or item concerned."""
    asks: AddedInput | None = None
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


@define
class Submission:
    problem: Problem | None = None
    """Why nothing was recorded."""
    review: Review | None = None
    """What would happen, to be shown before anything is recorded."""
    asks_place: EarlierPlace | None = None
    """It may have been played earlier, so the form asks where it belongs."""
    added_inputs: Sequence[AddedInput] = ()
    """Those that the form was sent with, and that still count."""
    rolled: Sequence[Roll] = ()
    """The program's dice, which stand though the entry was blocked."""
    recorded_before: list[LogEntry] = Factory(list)
    """By an earlier send of this form, with other values."""
    news: list[LogEntry] = Factory(list)
    """What was recorded while the form lay open."""
    drawing: str | None = None
    """The name of the form that a template is drawing. A page may have several."""
    refills: "dict[str | None, MultiDict[str, str] | None]" = Factory(dict)
    """What that form is refilled with, under its name. Every input asks for it."""
    _amended: "MultiDict[str, str] | None" = None

    @property
    def inputs(self) -> "MultiDict[str, str]":
        """As they were sent, with whatever was amended since."""
        return request.form if self._amended is None else self._amended

    def amend(self) -> "MultiDict[str, str]":
        """The inputs, to be changed: the form is read, and comes back, as they are left."""
        if self._amended is None:
            self._amended = request.form.copy()
        return self._amended

    @property
    def error(self) -> KeelbookError | None:
        return self.problem.error if self.problem else None

    @property
    def status(self) -> int:
        return self.problem.status if self.problem else 200


def submission() -> Submission:
    """This request's. It is empty if no form was sent."""
    return once_a_request("submission", Submission)


def form_inputs() -> "MultiDict[str, str]":
    return submission().inputs
