"""The reader's language, and the gettext calls that every message passes through."""

import gettext
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
LOCALE = Path(__file__).with_name("locale")
WINDOWS_RUSSIAN = 0x19
MONTHS = {
    "en": "January February March April May June July August September October November December",
    "ru": "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
}
"""As they stand in a date. Babel knows them too, but a sheet cannot afford to import it."""

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


class CatalogueMissing(Exception):
    """Not an OSError, which would be blamed on whichever of the user's files was being read or written."""


@cache
def system_language() -> str:
    names = ("KEELBOOK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    if wanted := next(filter(None, map(os.environ.get, names)), None):
        codes = (re.split(r"[-_.@]", name)[0].replace("russian", "ru") for name in wanted.lower().split(":"))
        return next((code for code in codes if code in LANGUAGES), "en")
    if sys.platform == "win32":
        import ctypes

        # Python's locale is the format of dates and numbers, which is chosen apart from the display language.
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == WINDOWS_RUSSIAN:
            return "ru"
    return "en"


def current_language() -> str:
    return _chosen.get() or system_language()


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Words everything inside the block in `language`: "en", "ru", or None for the system's."""
    if language not in (None, *LANGUAGES):
        raise ValueError(f"Keelbook speaks {' and '.join(LANGUAGES)}, not {language!r}")
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    try:
        return gettext.translation("keelbook", LOCALE, [language])
    except FileNotFoundError:
        # In English whatever the reader's language: there is nothing to translate it with.
        raise CatalogueMissing(
            f"Keelbook's translations in {LOCALE} are not compiled, and it needs them in either language. "
            "In a clone, run 'python -m tools.translations'. Otherwise install Keelbook again."
        ) from None


def written(value: object) -> str:
    """A day or a time as the reader's language writes it: 13 March 2026. Anything else as it prints."""
    if not isinstance(value, date):
        return str(value)
    day = f"{value.day} {MONTHS[current_language()].split()[value.month - 1]} {value.year}"
    return f"{day}, {value:%H:%M}" if isinstance(value, datetime) else day


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format_map({key: written(it) if isinstance(it, date) else it for key, it in values.items()})


def _(message: str, /, **values: object) -> str:
    """A day among the values is `written`. Pass it as text if it has to be typed back."""
    text = catalogue(current_language()).gettext(message)
    return _filled(text, values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    return _filled(catalogue(current_language()).ngettext(singular, plural, abs(n)), {"n": n, **values})


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
