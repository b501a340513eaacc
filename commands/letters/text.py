"""A letter as text for a chat, and finding letters amid other talk.

Between two marks stand a copy's rows, compressed and spelt in 32 Latin letters. So nothing in it is markup,
and whatever else a chat puts there, digits included, can be told from it and dropped.
"""

import base64
import json
import re
import textwrap
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate

from attrs import frozen

from ledger.errors import InvalidInput
from ledger.storage.club_file import holds_club_file
from ledger.storage.codec import compact
from ledger.storage.seals import Checkpoint, Row
from ledger.streams import JOURNAL, WARBAND, is_id, kind_of
from ledger.text.language import _

ONE_MESSAGE = 4096
"""The most characters in a message of Telegram's."""
LONGEST_TEXT = 2**20
MOST_LETTERS = 100
MOST_ENTRIES = 300
MOST_UNPACKED = 2 * 2**20

_START, _END, _FORMAT = "KEELBOOKLETTER", "KEELBOOKEND", b"1"
_SPELT, _READ = str.maketrans("234567", "abcdef", "="), str.maketrans("abcdef", "234567")
_TIME = re.compile(r"\d:\d\d(?::\d\d)?(?:\s?[AP]M\b|\s[ap]\.?m\b\.?)?")
_SPEAKER = re.compile(r"^[^\[\]]{0,100}\[[^\]]{0,60}\]\s*$|^(?:(?![A-Za-z]{24}|KEELBOOK)[^:]){0,120}:")
"""What a chat puts before a message: "Anna, [day time]" on a line of its own, or "[day time] Anna:"."""
_NOISE = re.compile("[^A-Za-z]+")


@frozen
class Claim:
    """What a letter says. Nothing in it is believed."""

    since: Checkpoint
    warband: str
    """Its id in the sender's copy."""
    entries: tuple[Sequence[Row], ...]
    """The rows of each, with no seal."""


@frozen
class Found:
    line: int
    """Where it begins in the text."""
    spelt: str | None
    """None if its beginning or its end is missing."""

    @property
    def text(self) -> str:
        """The letter without the talk around it."""
        return f"{_START}\n{self.spelt}\n{_END}" if self.spelt is not None else f"{_START} {self.line}"


def letter_id(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def write_letter(claim: Claim, sender: str) -> str:
    heading = b"%b %b %b" % (_FORMAT, str(claim.since).encode(), claim.warband.encode())
    entries = (
        b"\n".join(f"{stream} {version} {topic} ".encode() + state for stream, version, topic, state in rows)
        for rows in claim.entries
    )
    plain = b"\n\n".join([heading, *entries])
    spelt = base64.b32encode(zlib.compress(plain, 9)).decode().translate(_SPELT)
    if len(plain) > MOST_UNPACKED or len(claim.entries) > MOST_ENTRIES or len(spelt) > 0.9 * LONGEST_TEXT:
        raise _too_large()
    name = " ".join(re.findall(r"[^\W_]+", sender))
    return "\n".join([_("A letter from {warband}", warband=name), _START, *textwrap.wrap(spelt, 100), _END])


def has_a_letter(text: str) -> bool:
    return any(_between_marks("".join(_cleaned(text))))


def _cleaned(text: str) -> list[str]:
    return [_NOISE.sub("", _SPEAKER.sub("", _TIME.sub("", each))) for each in text.splitlines()]


def find_letters(text: str) -> list[Found]:
    if holds_club_file(text) and not has_a_letter(text):
        raise not_a_letter()
    if len(text) > LONGEST_TEXT:
        raise too_long()
    lines = _cleaned(text)
    ends, found = list(accumulate(map(len, lines))), []
    for position, spelt in _between_marks("".join(lines)):
        found.append(Found(bisect_right(ends, position) + 1, spelt))
        if len(found) > MOST_LETTERS:
            raise InvalidInput(_("Give at most {n} letters at a time.", n=MOST_LETTERS))
    return found


def _between_marks(text: str) -> Iterator[tuple[int, str | None]]:
    start = None
    for mark in re.finditer(f"{_START}|{_END}", text):
        if mark[0] == _END:
            yield (start.start(), text[start.end() : mark.start()]) if start else (mark.start(), None)
        elif start:
            yield start.start(), None
        start = mark if mark[0] == _START else None
    if start:
        yield start.start(), None


def read_letter(found: Found) -> Claim:
    if found.spelt is None:
        raise InvalidInput(
            _("It is cut short. Copy it whole, from {start} to {end}.", start=_START, end=_END)
        )
    try:
        unpacker, padding = zlib.decompressobj(), "=" * (-len(found.spelt) % 8)
        plain = unpacker.decompress(
            base64.b32decode(found.spelt.translate(_READ) + padding), MOST_UNPACKED + 1
        )
        heading, *entries = plain.split(b"\n\n", MOST_ENTRIES + 1)
        if len(plain) > MOST_UNPACKED or len(entries) > MOST_ENTRIES:
            raise _too_large()
        if not unpacker.eof or unpacker.unused_data or not entries:
            raise damaged()
        if heading.partition(b" ")[0] != _FORMAT:
            raise too_new()
        _format, since, warband = heading.decode().split(" ")
        if not (Checkpoint.all_in(since) and is_id(warband) and kind_of(warband) == WARBAND):
            raise damaged()
        rows = tuple([_row(line) for line in entry.decode().split("\n")] for entry in entries)
        return Claim(Checkpoint.read(since), warband, rows)
    except (ValueError, RecursionError, zlib.error):
        raise damaged() from None


def _row(line: str) -> Row:
    stream, version, topic, state = line.split(" ", 3)
    if stream == JOURNAL or not 0 < int(version) < 2**31 or compact(json.loads(state)) != state.encode():
        raise ValueError(line)
    return stream, int(version), topic, state.encode()


def damaged() -> InvalidInput:
    return InvalidInput(_("It is damaged: a part is missing or was changed. Ask for it again."))


def too_new() -> InvalidInput:
    return InvalidInput(_("It was edited, or written by a newer Keelbook. Upgrade, or ask for it again."))


def not_a_letter() -> InvalidInput:
    return InvalidInput(
        _(
            "This is a club file, not a letter. The referee takes in its entries under “More”, "
            "“Merge another copy”. To play from it, choose “Open a file” on the start page."
        ),
    )


def too_long() -> InvalidInput:
    return InvalidInput(_("A text with letters may not be larger than {n} MB.", n=LONGEST_TEXT >> 20))


def _too_large() -> InvalidInput:
    return InvalidInput(
        _(
            "A letter holds at most {n} entries and {size} MB. Send the campaign's file instead.",
            n=MOST_ENTRIES,
            size=MOST_UNPACKED >> 20,
        )
    )
