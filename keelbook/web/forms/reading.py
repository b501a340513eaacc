"""Reading the inputs of a posted form into commands."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from attrs import Factory, frozen
from flask import request

from commands.slip.writing import dice_fields
from keelbook.typed import whole_number

Command = dict[str, Any]
PREVIEWS = ("preview", "review")
"""The actions of the buttons that only ask what would happen."""
INPUTS = "#inputs"
"""The key under which a command, or an object inside it, says which inputs it was read from."""


@frozen
class Inputs:
    prefix: str = ""
    renamed: Mapping[str, str] = Factory(dict)

    def of(self, field: str) -> str:
        return self.prefix + self.renamed.get(field, field)


def read_from(prefix: str = "", /, **renamed: str) -> Command:
    """Join it to a command whose inputs are not named as its fields, so that a refusal finds its input.

    With `read_from("o:1.2.", gain="xp")`, the field `gain` is the input `o:1.2.xp`.
    `out.0` is the first of the list `out`. `_` names the input for a refusal that concerns no one field.
    """
    return {INPUTS: Inputs(prefix, {field.rstrip("_"): name for field, name in renamed.items()})}


def bare(value: Any) -> Any:
    """A command as the campaign takes it."""
    if isinstance(value, dict):
        return {key: bare(part) for key, part in value.items() if key != INPUTS}
    return [bare(part) for part in value] if isinstance(value, list) else value


def digest(*values: object) -> str:
    """Goes out in a hidden input, to tell later whether the same values have come back."""
    return sha256(json.dumps(bare(list(values)), sort_keys=True, default=str).encode()).hexdigest()[:32]


def posted(form: str | None = None) -> bool:
    """Whether a form, or the one of that name, was sent."""
    return request.method == "POST" and form in (None, request.form.get("form"))


def was_sent(form: str | None) -> bool:
    """As `posted`, but also for a form that records nothing and goes by GET."""
    return form in (None, (request.form or request.args).get("form"))


def text(name: str) -> str | None:
    return None if has_lapsed(name) else request.form.get(name, "").strip() or None


def meant_for(name: str, subjects: Sequence[str]) -> str:
    """Notes what the input holds, and what it is for: a price is for what the input `item` holds."""
    return " ".join((digest(request.form.get(name)), _digest_of(subjects), *subjects))


def has_lapsed(name: str) -> bool:
    """Whether it came back untouched, though it was typed for another thing."""
    noted = request.form.get(f"for.{name}", "").split()
    return len(noted) > 2 and noted[0] == digest(request.form.get(name)) and noted[1] != _digest_of(noted[2:])


def _digest_of(names: Sequence[str]) -> str:
    return digest([each.strip() for name in names for each in request.form.getlist(name) if each.strip()])


def number(name: str) -> int | str | None:
    """What is not a number stays text, for the command's own check to report."""
    return (typed := text(name)) and whole_number(typed)


def ticked(name: str) -> bool:
    return name in request.form


def filled(**fields: Any) -> Command:
    """A command without the fields that were left empty. A trailing underscore is dropped: `with_`."""
    return {
        key.rstrip("_"): value
        for key, value in fields.items()
        if value not in (None, [], {}) and value is not False
    }


def dice(**inputs: str | Sequence[str]) -> Command:
    """The dice fields of a command, from the `die` inputs named for each purpose: `injury="o:1.2.injury"`."""
    named = {
        key.replace("_", "-"): [names] if isinstance(names, str) else names for key, names in inputs.items()
    }
    return dice_fields({purpose: list(map(number, names)) for purpose, names in named.items()})
