"""A passage of the supplement as it comes off the clipboard, from a PDF or a word processor."""

import re
import unicodedata
from itertools import pairwise
from typing import Any

from commands.engine.fields import read_text
from ledger.errors import InvalidInput
from ledger.storage.strict import exactly
from ledger.text.language import _
from projections.book.keys import LONGEST_PASSAGE

_PADDED = 10
"""So many times the limit is refused unread: no spacing makes a passage that much longer."""
# A PDF viewer marks a word that it broke across lines with U+0002 or U+FFFE.
_SOFT_BREAK = re.compile("[\xad\x02\x1f\ufffe](?:[ ]*\r?\n)?")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_FROM_WORD = str.maketrans({"\x1e": "-", "\x07": " ", "\uf0b7": "•", "\uf0a7": "•", "\u2029": "\n\n"})
# Word's hollow bullet is copied as the letter o, Latin or Cyrillic.
_LIST_ITEM = re.compile(r"[•◦▪·*] |[oо] [A-ZА-ЯЁ]|\d(?:[-–]\d)?[.):] |\d[-–]\d ")
_FINISHED = re.compile(r"[.!?:;…][)»”\"*]*$")
_KEEPS_ITS_HYPHEN = ("то", "либо", "нибудь", "таки")
_SHORTEST_WRAPPED = 45


def read_passage(value: Any) -> str:
    """Each paragraph on one line, with an empty line between them. Reading it again changes nothing."""
    text: str = exactly(str)(value, str)
    if len(text) <= LONGEST_PASSAGE * _PADDED:
        text = _UNSEEN.sub("", _SOFT_BREAK.sub("", text)).translate(_FROM_WORD)
        text = _paragraphs(_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
    if not text:
        raise InvalidInput(_("The passage is empty. Paste its text."))
    return read_text(text, LONGEST_PASSAGE)


def _paragraphs(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.splitlines()]
    full = max(_SHORTEST_WRAPPED, max(map(len, lines), default=0) * 3 // 4)
    joined = ""
    for last, line in pairwise(["", *lines]):
        if not line:
            continue
        if not last or not _runs_on(last, line, full):
            joined += f"\n\n{line}"
        elif broken := re.search(r"(\w+)-$", last):
            joined = (joined if _is_compound(broken[1], line, text) else joined[:-1]) + line
        else:
            joined += f" {line}"
    return joined.strip()


def _runs_on(last: str, line: str, full: int) -> bool:
    """Whether only the page's edge parts them. A line shorter than `full` is a heading or an ending."""
    if _LIST_ITEM.match(line):
        return False
    return line[0].islower() or (len(last) >= full and not _FINISHED.search(last))


def _is_compound(start: str, line: str, text: str) -> bool:
    end = re.split(r"\W", line)[0]
    if not (start.isalpha() and end.isalpha() and end.islower()):
        return True
    return end in _KEEPS_ITS_HYPHEN or f"{start}-{end[:3]}".lower() in text.lower()
