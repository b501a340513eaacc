"""Names and days as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from functools import lru_cache

from ledger.errors import InvalidInput
from ledger.text.language import LANGUAGES, MONTHS, N_, _, catalogue

REFEREE = N_("Referee")
"""How the referee's link signs, in any language. `signature` words it."""

_SAME_LETTERS = str.maketrans({"ё": "е", "’": "'", "ʼ": "'", "‘": "'"})
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_SMALL_WORDS = {"", "a", "an", "the", "at", "on", "in", "by", "на", "в", "во", "по"}
_ENDING = re.compile(r"(?<=\w{3})(s|ами|ями|ого|его|ов|ев|ом|ем|ам|ах|ях|ых|их|[аеиоуыэюяйь]{1,2})$")
_YEAR_FIRST = re.compile(r"(\d{4})([-./])(\d\d?)\2(\d\d?)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4})", re.ASCII)
_IN_WORDS = re.compile(r"([0-9]{1,2}) (\w+) ([0-9]{4})")
_MONTHS = {name.lower(): n for names in MONTHS.values() for n, name in enumerate(names.split(), 1)}


def fold_text(name: str) -> str:
    """The key under which names match: any case, any spacing, е for ё, any apostrophe."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().translate(_SAME_LETTERS).split())


fold = lru_cache(maxsize=4096)(fold_text)
"""For names, which recur."""


def unaccented(text: str) -> str:
    """The key for a search, in which Inigo finds Íñigo."""
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", fold_text(text))))


def stems(text: str) -> tuple[str, ...]:
    """The words without articles, prepositions and endings: “на море” and “море” have the same."""
    words = (word for word in re.split(r"[ _-]", fold_text(text)) if word not in _SMALL_WORDS)
    return tuple(_ENDING.sub("", word) for word in words)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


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
                _("{text} can be read day first or month first. Write it as YYYY-MM-DD.", text=quoted(text)),
                plain=_(
                    "{text} can be read day first or month first. Write it as 13.03.2026.", text=quoted(text)
                ),
            )
    elif (match := _IN_WORDS.fullmatch(fold_text(text))) and match[2] in _MONTHS:
        day, month, year = int(match[1]), _MONTHS[match[2]], int(match[3])
    else:
        return None
    try:
        return date(year, month, day)
    except ValueError:
        raise InvalidInput(_("The calendar has no day {text}.", text=quoted(text))) from None


def is_the_referee(name: str) -> bool:
    """The referee's link once signed in the language of the phone, so a campaign may hold both words."""
    return any(fold(name) == fold(catalogue(tongue).gettext(REFEREE)) for tongue in LANGUAGES)


def signature(by: str | None) -> str | None:
    """An entry's author as the reader knows him."""
    return _(REFEREE) if by and is_the_referee(by) else by


def yes_or_no(text: str) -> bool | str:
    """Anything else stays text, for the field's own check to report."""
    word = fold(text)
    return word in ("true", "yes", "y", "да") or (False if word in ("false", "no", "n", "нет") else text)
