"""A command as a form builds it, with a note of the inputs that it was read from."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from attrs import Factory, frozen

Command = dict[str, Any]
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


def filled(**fields: Any) -> Command:
    """A command without the fields that were left empty. A trailing underscore is dropped: `with_`."""
    return {
        key.rstrip("_"): value
        for key, value in fields.items()
        if value not in (None, [], {}) and value is not False
    }


def bare(value: Any) -> Any:
    """A command as the campaign takes it."""
    if isinstance(value, dict):
        return {key: bare(part) for key, part in value.items() if key != INPUTS}
    return [bare(part) for part in value] if isinstance(value, list) else value


def digest(*values: object) -> str:
    """Goes out in a hidden input, to tell later whether the same values have come back."""
    return sha256(json.dumps(bare(list(values)), sort_keys=True, default=str).encode()).hexdigest()[:32]
