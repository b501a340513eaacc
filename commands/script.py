"""Scripts: JSON Lines, one command a line."""

import json
from collections.abc import Iterator
from typing import Any

from commands.fields import repeated_field
from commands.text import as_text
from ledger.errors import InvalidInput
from ledger.language import _
from ledger.spelling import quoted

LARGEST_SCRIPT = 64 * 2**20
LONGEST_LINE = 2**20


def read_script(script: bytes | str) -> Iterator[tuple[int, Any]]:
    """Each command with its line number. Empty lines, and lines that start with # or //, are passed over."""
    if len(script) > LARGEST_SCRIPT:
        raise InvalidInput(_("The script is larger than the limit of {n} MB.", n=LARGEST_SCRIPT >> 20))
    # Not splitlines(): a JSON string may hold U+2028 and other characters that it would break at.
    for number, line in enumerate(as_text(script).split("\n"), 1):
        if (text := line.strip()) and not text.startswith(("#", "//")):
            try:
                yield number, read_json(text)
            except InvalidInput as error:
                error.line = number
                raise


def read_json(text: str) -> Any:
    if len(text) > LONGEST_LINE:
        raise InvalidInput(_("The line is longer than the limit of {n} characters.", n=LONGEST_LINE))
    try:
        return _decoder.decode(text)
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
        raise InvalidInput(_("The JSON is nested too deeply, or holds a number that is too long.")) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in found:
            raise repeated_field(key)
        found[name] = value
    return found


_decoder = json.JSONDecoder(object_pairs_hook=_object)
