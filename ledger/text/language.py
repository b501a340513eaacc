"""The reader's language, and the gettext calls that every message passes through."""

import gettext
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
LOCALE = Path(__file__).with_name("locale")
WINDOWS_RUSSIAN = 0x19

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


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
    return gettext.translation("keelbook", LOCALE, [language])


def _(message: str, /, **values: object) -> str:
    text = catalogue(current_language()).gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    return catalogue(current_language()).ngettext(singular, plural, abs(n)).format(n=n, **values)


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
