"""The hash chain over the stored bytes, and the checkpoint that quotes it."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Self

from ledger.errors import InvalidInput
from ledger.streams import JOURNAL
from ledger.text.language import _
from ledger.text.spelling import quoted
from ledger.value import frozen_value

Row = tuple[str, int, str, bytes]
"""Stream, version, topic and state: all that a seal covers. The rowid only gives the order."""

SEAL_TOPIC = "entry.sealed/1"
_WRAP = r"(?:[ \t]{0,8}\r?\n[ \t>]{0,8})?"
"""A chat or a mail program may break a code anywhere, and quote the next line."""
_CHECKPOINT = re.compile(
    rf"(?<![0-9a-z])kb1-((?:{_WRAP}[0-9a-f]){{8}}){_WRAP}-((?:{_WRAP}[0-9]){{1,9}}){_WRAP}-"
    rf"((?:{_WRAP}[0-9a-f]){{32}})(?![0-9a-z])"
)
_AS_TYPED = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\u00ad\u200b\u200e\u200f\u2060")
"""Dashes for hyphens, and invisible marks, which programs put into a text by themselves."""


@frozen_value
class Head:
    """The last entry of a chain, and its seal in hex. Entry 0 opens the campaign."""

    entry: int
    seal: str

    @property
    def row(self) -> Row:
        return JOURNAL, self.entry, SEAL_TOPIC, b'{"seal":"%b"}' % self.seal.encode()


BEFORE_OPENING = Head(-1, "")


def frame(row: Row) -> bytes:
    """What a row adds to its entry's seal."""
    stream, version, topic, state = row
    return f"{len(stream)}:{stream},{version:d},{len(topic)}:{topic},{len(state)}:".encode() + state


def seal(previous: Head, rows: Iterable[Row]) -> Head:
    return Head(previous.entry + 1, sha256(b"".join([previous.seal.encode(), *map(frame, rows)])).hexdigest())


@frozen_value
class Checkpoint:
    """Format tag, the start of the campaign's id, the entry count and 128 bits of that entry's seal."""

    campaign: str
    entry: int
    digest: str

    @classmethod
    def of(cls, campaign_id: str, head: Head) -> Self:
        return cls(campaign_id[:8], head.entry, head.seal[:32])

    @classmethod
    def read(cls, text: str) -> Self:
        """Finds the first checkpoint in `text`, which may be a whole chat message."""
        if not (found := cls.all_in(text)):
            raise InvalidInput(
                _(
                    "{text} is not a checkpoint. One looks like {example}.",
                    text=quoted(text),
                    example="kb1-1a2b3c4d-43-" + "0123456789abcdef" * 2,
                )
            )
        return found[0]

    @classmethod
    def all_in(cls, text: str) -> list[Self]:
        """Each once, in the order of the text."""
        found = _CHECKPOINT.findall(text.lower().translate(_AS_TYPED))
        parts = ([re.sub(r"[\s>]", "", part) for part in match] for match in found)
        return list(dict.fromkeys(cls(campaign, int(entry), digest) for campaign, entry, digest in parts))

    @staticmethod
    def broken_in(text: str) -> int:
        """How many more begin as a checkpoint does, and are cut short or mistyped."""
        plain = text.lower().translate(_AS_TYPED)
        return plain.count("kb1-") - len(_CHECKPOINT.findall(plain))

    def __str__(self) -> str:
        return f"kb1-{self.campaign}-{self.entry}-{self.digest}"
