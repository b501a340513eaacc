"""Scripts: JSON Lines, one command a line."""

import json
from array import array
from collections.abc import Sequence
from typing import Any

from commands.engine.fields import repeated_field
from commands.inputs.text_file import as_text
from ledger.errors import InvalidInput
from ledger.storage.archive_lines import is_deeper
from ledger.text.language import _
from ledger.text.spelling import quoted

LARGEST_SCRIPT = 64 * 2**20
LONGEST_LINE = 2**20
MOST_LINES = 5_000_000
DEEPEST = 32


class Script(Sequence[tuple[int, Any]]):
    """A line is parsed when it is reached, so an early error does not wait for the rest to be read."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        wanted = (n for n, line in enumerate(lines, 1) if line and not line.startswith(("#", "//")))
        self._numbers = array("L", wanted)  # A list of millions of numbers would outweigh the script.

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        number = self._numbers[index]
        try:
            return number, read_json(self._lines[number - 1])
        except InvalidInput as error:
            error.line = number
            raise


def read_script(script: bytes | str) -> Script:
    """Each command with its line number. Empty lines, and lines that start with # or //, are passed over."""
    if len(script) > LARGEST_SCRIPT:
        raise InvalidInput(_("The script is larger than the limit of {n} MB.", n=LARGEST_SCRIPT >> 20))
    if (text := as_text(script).removesuffix("\n")).count("\n") >= MOST_LINES:
        raise InvalidInput(_("A script may have up to {n} lines.", n=MOST_LINES))
    # Not splitlines(): a JSON string may hold U+2028 and other characters that it would break at.
    return Script([line.strip() for line in text.split("\n")])


def read_json(text: str) -> Any:
    if len(text) > LONGEST_LINE:
        raise InvalidInput(_("The line is longer than the limit of {n} characters.", n=LONGEST_LINE))
    try:
        value = _decoder.decode(text)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            _(
                "This is not valid JSON at column {column}, near {text}. "
                "Each line must hold one whole command.",
                column=error.colno,
                text=quoted(text[max(error.pos - 10, 0) : error.pos + 20]),
            )
        ) from None
    except (RecursionError, ValueError):
        raise _too_deep() from None
    if text.count("[") + text.count("{") > DEEPEST and is_deeper(value, DEEPEST):
        raise _too_deep()
    return _in_lower_case(value)


def _in_lower_case(value: Any) -> Any:
    """Fields match whatever their case. The keys of the book's figures hold names, which stay as typed."""
    if type(value) is list:
        return list(map(_in_lower_case, value))
    if type(value) is not dict:
        return value
    fields = ((key.strip().lower(), part) for key, part in value.items())
    return {key: part if key == "figures" else _in_lower_case(part) for key, part in fields}


def _too_deep() -> InvalidInput:
    return InvalidInput(_("The JSON is nested too deeply, or holds a number that is too long."))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: set[str] = set()
    for key, _value in pairs:
        if (name := key.strip().lower()) in seen:
            raise repeated_field(key)
        seen.add(name)
    return dict(pairs)


_decoder = json.JSONDecoder(object_pairs_hook=_object)
