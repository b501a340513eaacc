"""A person's file as text, however Notepad or Excel saved it."""

import re

from ledger.errors import InvalidInput
from ledger.language import _
from ledger.spelling import quoted

WIDE = ["utf_16", "utf_16_le", "utf_16_be"]
CODE_PAGES = ["cp1251", "cp1252"]
ANY_MESS = 100.0
"""Names are short and odd, so no reading is dropped for looking unlike prose."""

_MIXED_ALPHABETS = r"(?<!\\)[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]"
_HALVES_OF_UTF8 = "[РС][°±µ¶·ЂЃѓЉЊЌЋЏђљњќћџЎўЈјЅѕ‚†‡€‰‹]|[ÐÑÃ][¡-¿€‚ƒ†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]"
_GARBLED = re.compile(f"{_MIXED_ALPHABETS}|{_HALVES_OF_UTF8}")
"""What no word holds, unless it was read in the wrong code page."""


def as_text(content: bytes | str) -> str:
    """Without a byte order mark, and with every line ending in a plain line feed."""
    text = content if isinstance(content, str) else _decoded(content)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Every script, book and roster has plain letters or signs, which take a zero byte in UTF-16.
    for encodings in [WIDE] if b"\0" in content else [["utf_8"], CODE_PAGES]:
        found = from_bytes(content, cp_isolation=encodings, threshold=ANY_MESS, preemptive_behaviour=False)
        if (reading := found.best()) is not None:
            return _legible(str(reading)) if encodings is CODE_PAGES else str(reading)
    raise InvalidInput(_("This is not UTF-8 text. Save the file as UTF-8."))


def _legible(text: str) -> str:
    if not (garbled := _GARBLED.search(text)):
        return text
    error = InvalidInput(
        _(
            "The text near {text} is damaged, or its encoding is unclear. "
            "Check it and save the file as UTF-8.",
            text=quoted(text[max(garbled.start() - 10, 0) : garbled.end() + 10]),
        )
    )
    error.line = text.count("\n", 0, garbled.start()) + 1
    raise error
