"""Inputs that a refusal adds to its form: a figure that the book lacks, or the referee's reason to override.

They stay in sight for as long as they count, and count only for the command that they were asked for.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen
from flask import request

from keelbook.typed import Field, command_fields
from keelbook.web.context import sheets
from keelbook.web.forms.reading import Command, digest, text
from ledger.streams import is_id

EXTRA = re.compile(r"extra\.(\d{1,4})\.(\w+)")
_NAMES = ("officer", "item", "modification", "model", "name", "warband")


@frozen
class Extra:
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


def extras_sent(commands: Sequence[Command]) -> list[Extra]:
    """Those of the posted form that still count."""
    found = []
    for name in request.form:
        if (named := EXTRA.fullmatch(name)) and 1 <= int(named[1]) <= len(commands) and text(name):
            command = commands[int(named[1]) - 1]
            field = command_fields(command["do"]).get(named[2])
            if field and field.key not in ("by", "key", *command):
                found.append(Extra(int(named[1]), field, command))
    lapsed = [
        each for each in found if request.form.get(f"for.{each.name}", each.asked_for) != each.asked_for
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
        value for key, value in request.form.items() if EXTRA.fullmatch(key) and key.endswith(".override")
    ]
    return next(filter(None, reversed(reasons)), "")
