"""A stored command as inputs that a person can edit, and the command that those inputs make when sent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from attrs import frozen, has

from commands.engine.registry import COMMANDS
from keelbook import InvalidInput, LogEntry
from keelbook.typed import Field, command_fields, command_summaries, fields_of, whole_number
from keelbook.web.context import club
from keelbook.web.forms.commands import Command, read_from
from keelbook.web.forms.labels import label_of, options_of
from keelbook.web.forms.reading import text, ticked
from keelbook.web.forms.submission import form_inputs, name_of, submission
from ledger.model.dice import Purpose
from ledger.model.holdings import shown_name
from ledger.model.rulings import Ruling
from ledger.streams import BATTLE, is_id, kind_of
from ledger.text.language import _, written
from ledger.text.phrases import worded
from projections.book.keys import is_passage
from projections.book.view import key_in_words, value_in_words
from projections.rulebook.rulings import reading_name

NOT_SHOWN = ("by", "key", "roll", "later", "dice", "decline", "also", "since", "as_of", "keep_all", "who")
KEPT_AS_STORED = ("question", "letter", "commands", "owed", "id")
"""They say what the entry is about, in a way that only the program reads."""
SPARE_ROWS, ROWS_OF_AN_EMPTY_LIST, MOST_DICE_OFFERED = 1, 6, 7


@frozen
class Box:
    """One input."""

    name: str
    field: Field
    stored: Any
    shown: str
    label: str
    options: Sequence[tuple[str, str]] = ()
    """Values with their labels, where the field itself has no list of choices."""
    figure: str | None = None
    """The key of the book's figure whose value it holds."""

    def read(self) -> Any:
        if self.field.is_flag:
            return ticked(self.name) or (False if self.stored is False else None)
        # What was not touched stays as stored, so an id still means the same man.
        if (sent := text(self.name) or "").split() == self.shown.split():
            return self.stored
        if sent and self.figure:
            return f"{self.figure}={sent}"
        return (whole_number(sent) if self.field.is_number else sent) if sent else None


@frozen
class Throw:
    """The dice of one purpose. One that is left blank is reused from the entry, if that has it."""

    name: str
    purpose: Purpose
    faces: list[int | str | None]
    used: bool

    def read(self) -> tuple[list[int | str], bool]:
        """The faces, and whether the roll is declined."""
        sent = [text(f"{self.name}.{index}") for index in range(len(self.faces))]
        given = [face for face in sent if face]
        if sent[: len(given)] != given:
            message = _("Fill in the dice in order, with no gap: {die}.", die=self.purpose.label)
            raise InvalidInput(message, path=(f"{self.name}.",))
        return [whole_number(face) for face in given if face != "decline"], "decline" in given


@frozen
class Group:
    """A command, or an object within one, such as a founding officer."""

    name: str
    title: str
    stored: Mapping[str, Any]
    parts: "list[tuple[Field, list[Box | Group]]]"
    throws: list[Throw]

    @property
    def is_filled_in(self) -> bool:
        """Whether it is a spare row that the form has filled in."""
        return not self.stored and self.has_more

    @property
    def has_more(self) -> bool:
        """Whether the form gives a field that was not stored."""
        added = tuple(
            f"{self.name}.{field.key}." for field, _rows in self.parts if field.key not in self.stored
        )
        return any(value and name.startswith(added) for name, value in form_inputs().items())

    def read(self) -> Command | None:
        if ticked(f"{self.name}.drop"):
            return None
        made = dict(self.stored)
        for field, rows in self.parts:
            values = [value for row in rows if (value := row.read()) is not None]
            made[field.key] = (values if field.many else values[0]) if values else None
        if self.throws:
            thrown = {throw.purpose.value: throw.read() for throw in self.throws}
            made["dice"] = {purpose: faces for purpose, (faces, _no) in thrown.items() if faces} or None
            made["decline"] = [purpose for purpose, (_faces, declined) in thrown.items() if declined] or None
        made = {key: value for key, value in made.items() if value is not None and key != "key"}
        inputs = {field.key: f"{field.key}." for field, _rows in self.parts} | {"dice": "dice."}
        inputs |= {throw.purpose.value: f"dice.{throw.purpose.value}." for throw in self.throws}
        return made | read_from(f"{self.name}.", **inputs) if made else None


@frozen
class Editor:
    name: str
    groups: list[Group]

    def read(self) -> list[Command]:
        if self.name not in form_inputs():
            raise InvalidInput(_("This form is incomplete. Check it and send it again."))
        return [command for group in self.groups if (command := group.read())]

    def refilled(self, caller: Callable[[], str]) -> str:
        """Renders the inputs. If they were not in the form that was sent, they show the stored values."""
        state = submission()
        form = state.drawing
        state.drawing = form if self.name in state.inputs else ""
        inputs = caller()
        state.drawing = form
        return inputs


def editor_of(name: str, entry: LogEntry) -> Editor:
    """For a void entry it offers the last version that held anything."""
    versions = (entry.commands, *(version.commands for version in reversed(entry.versions)))
    rolled = [die.purpose for die in entry.dice if not die.carried]
    return _editor(name, next(filter(None, versions), ()), rolled)


def blank_editor(name: str, do: str) -> Editor:
    return _editor(name, [{"do": do}], [])


def blank_rows(field: Field) -> list[Box | Group]:
    """The inputs of a field that holds objects, such as a new warband's officers."""
    return _parts("each", {field.key: field}, {})[0][1]


def _editor(name: str, commands: Sequence[Command], rolled: list[Purpose]) -> Editor:
    groups = []
    for index, command in enumerate(commands):
        do, own = command["do"], f"{name}.{index}"
        throws = list(_throws(own, command, COMMANDS[do].purposes, rolled))
        parts = _parts(own, command_fields(do), command)
        groups.append(Group(own, _(command_summaries()[do]), command, parts, throws))
    return Editor(name, groups)


def _parts(
    name: str, fields: Mapping[str, Field], stored: Mapping[str, Any]
) -> list[tuple[Field, list[Box | Group]]]:
    parts = []
    for key, field in fields.items():
        if key not in NOT_SHOWN and not (key in KEPT_AS_STORED and stored.keys() - {"do"}):
            values = [stored.get(key)]
            if field.many:
                values = list(stored.get(key, ()))
                values += [None] * (SPARE_ROWS if values else ROWS_OF_AN_EMPTY_LIST)
            parts.append(
                (field, [_row(f"{name}.{key}.{i}", field, each, stored) for i, each in enumerate(values)])
            )
    return parts


def _box(name: str, field: Field, stored: Any, command: Mapping[str, Any]) -> Box:
    if stored and field.key == "figures":
        ((key, value),) = stored.items()
        shown = value if is_passage(key) else value_in_words(key, value)
        return Box(name, field, stored, shown, key_in_words(key), figure=key)
    if stored and field.key == "forget":
        return Box(name, field, stored, key_in_words(stored), _("Made blank"))
    if stored and field.key == "reading":
        ruling = next(each for each in Ruling if each == command["id"])
        readings = [(each, reading_name(ruling, each)) for each in ruling.readings]
        return Box(name, field, stored, stored, ruling.label, readings)
    if stored == "common" and field.key == "rarity":
        return Box(name, field, stored, _("common"), label_of(field))
    if options := options_of(field):
        typed = [(stored, stored)] if stored and stored not in dict(options) else []
        return Box(name, field, stored, stored or "", label_of(field), [*options, *typed])
    is_a_day = field.kind is date and stored
    return Box(
        name, field, stored, _shown(date.fromisoformat(stored) if is_a_day else stored), label_of(field)
    )


def _row(name: str, field: Field, stored: Any, command: Mapping[str, Any]) -> Box | Group:
    if not has(field.kind):
        return _box(name, field, stored, command)
    stored = stored or {}
    throws = list(
        _throws(name, stored, [each for each in Purpose if each.value in stored.get("dice", ())], [])
    )
    title = _shown(next(iter(stored.values()), None))
    return Group(name, title, stored, _parts(name, fields_of(field.kind), stored), throws)


def _throws(
    name: str, stored: Mapping[str, Any], purposes: Sequence[Purpose], rolled: list[Purpose]
) -> Iterator[Throw]:
    for purpose in purposes:
        faces = list(stored.get("dice", {}).get(purpose.value, ()))
        faces += ["decline"] * (purpose.value in stored.get("decline", ()))
        used = max(len(faces), rolled.count(purpose))
        if used or len(purposes) <= MOST_DICE_OFFERED:
            blanks = [None] * ((used or min(purpose.most, 2)) - len(faces))
            yield Throw(f"{name}.dice.{purpose.value}", purpose, faces + blanks, bool(used))


def _shown(value: Any) -> str:
    if isinstance(value, str) and is_id(value):
        return name_of(value) or _battle_name(value) or value
    return "" if value is None else worded(shown_name(written(value)))


def _battle_name(stream: str) -> str | None:
    if kind_of(stream) != BATTLE:
        return None
    try:
        return club().briefing(battle=stream).battle
    except InvalidInput:
        return None
