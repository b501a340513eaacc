"""The club's book, read from its TOML file."""

import re
import tomllib
from typing import Any

from commands.inputs.book_figures import read_figures
from commands.inputs.text_file import as_text
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import quoted

LARGEST_BOOK = 2**20
MOST_DOTS = 1_000
"""In one line. The parser's work grows with the square of a key's parts."""


def read_book(toml: str | bytes) -> dict[str, Any]:
    """Its figures by key, each one checked."""
    if len(toml) > LARGEST_BOOK:
        raise InvalidInput(_("The book is larger than the limit of {n} MB.", n=LARGEST_BOOK >> 20))
    if figures := read_figures(_parsed(as_text(toml))):
        return figures
    raise InvalidInput(_("The file holds no figures. To fill in a blank line, remove its # first."))


def _parsed(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    too_deep = InvalidInput(_("The book is nested too deeply, or holds a number that is too long."))
    if any(line.count(".") > MOST_DOTS for line in lines):
        raise too_deep
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as cause:
        # The error has no attribute for its line before Python 3.14.
        place = re.search(r"\(at line (\d+), column \d+\)$", str(cause))
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
    except (RecursionError, ValueError):
        raise too_deep from None
    error = InvalidInput(
        _(
            "{text} is not valid TOML here. Give each key once, as key = value, "
            "and put texts and Russian keys in straight quotes.",
            text=quoted(lines[number - 1].strip()),
        )
    )
    error.line = number
    raise error
