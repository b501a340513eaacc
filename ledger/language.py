"""The reader's language, and the gettext calls that every message passes through."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
LOCALE = Path(__file__).with_name("locale")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def system_language() -> str:
    names = ("KEELBOOK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets none of these, and calls its locale "Russian_Russia".
    name = next(filter(None, map(os.environ.get, names)), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if name.lower().startswith("ru") else "en"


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
