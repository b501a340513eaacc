"""Names and days as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from functools import lru_cache

from ledger.errors import InvalidInput
from ledger.text.language import _

_SAME_LETTERS = str.maketrans({"ё": "е", "’": "'", "ʼ": "'", "‘": "'"})
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_YEAR_FIRST = re.compile(r"(\d{4})([-./])(\d\d?)\2(\d\d?)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4})", re.ASCII)


def fold_text(name: str) -> str:
    """The key under which names match: any case, any spacing, е for ё, any apostrophe."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().translate(_SAME_LETTERS).split())


fold = lru_cache(maxsize=4096)(fold_text)
"""For names, which recur."""


def unaccented(text: str) -> str:
    """The key for a search, in which Inigo finds Íñigo."""
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", fold_text(text))))


def quoted(typed: object) -> str:
    """Somebody's input, short and printable enough to stand in a message."""
    try:
        start = str(typed)[:61]
    except (ValueError, RecursionError):  # Python prints neither an endless number nor endless nesting.
        start = "…"
    text = "".join(letter if letter.isprintable() else "?" for letter in start)
    return _("“{text}”", text=text if len(text) <= 60 else text[:59] + "…")


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest known name; or nothing."""
    names = {fold(name): name for name in known}
    key = fold(typed[:200])
    near = get_close_matches(key, names, n=1) or [name for name in names if key and key in name]
    return " " + _("Did you mean {name}?", name=quoted(names[near[0]])) if near else ""


def read_day(text: str) -> date | None:
    """The day that `text` spells, or None if it does not look like one."""
    if match := _YEAR_FIRST.fullmatch(text.strip()):
        year, month, day = map(int, match.group(1, 3, 4))
    elif match := _YEAR_LAST.fullmatch(text.strip()):
        day, month, year = map(int, match.group(1, 3, 4))
        if match[2] != "." and month > 12:
            day, month = month, day
        elif match[2] != "." and day <= 12 and day != month:
            raise InvalidInput(
                _("{text} can be read day first or month first. Write it as YYYY-MM-DD.", text=quoted(text))
            )
    else:
        return None
    try:
        return date(year, month, day)
    except ValueError:
        raise InvalidInput(_("The calendar has no day {text}.", text=quoted(text))) from None


def yes_or_no(text: str) -> bool | str:
    """Anything else stays text, for the field's own check to report."""
    word = fold(text)
    return word in ("true", "yes", "y", "да") or (False if word in ("false", "no", "n", "нет") else text)
