"""A person's file as text, however Notepad or Excel saved it."""

import re

from charset_normalizer import from_bytes

from ledger.errors import InvalidInput
from ledger.text.language import _, current_language
from ledger.text.spelling import quoted

ENCODINGS = {"ru": ["utf_8", "utf_16", "cp1251"], "en": ["utf_8", "utf_16", "cp1251", "cp1252"]}
"""A Russian Windows saves in no other code page, so its reader is spared a guess."""
NO_LANGUAGE = 2.0
"""A score that none reaches. English keys and headings would make any Western reading look like prose."""
ANY_MESS = 100.0
"""Names are short and odd, so no reading is dropped for looking unlike prose."""
ALL_ACCENTS = re.compile(r"(?<!\w)[À-ÿ¨¸]{2,}(?!\w)")
"""A short Russian word that is read as Western. No Western word is accented from end to end."""


def as_text(content: bytes | str) -> str:
    """Without a byte order mark, and with every line ending in a plain line feed."""
    text = content if isinstance(content, str) else _decoded(content)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str:
    readings = from_bytes(
        content,
        cp_isolation=ENCODINGS[current_language()],
        threshold=ANY_MESS,
        language_threshold=NO_LANGUAGE,
        preemptive_behaviour=False,
    )
    if not readings:
        raise InvalidInput(_("This is not UTF-8 text. Save the file as UTF-8."))
    # They come tidiest first, which must not outrank valid UTF-8.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8")
    if best.encoding == "cp1252" and (garbled := ALL_ACCENTS.search(str(best))):
        raise InvalidInput(
            _(
                "The file is not UTF-8, and its code page is in doubt: line {line} would read {text}. "
                "Save it as UTF-8 (in Excel, CSV UTF-8). If it is Russian, you can also switch to Russian.",
                line=str(best).count("\n", 0, garbled.start()) + 1,
                text=quoted(garbled[0]),
            )
        )
    return str(best)
