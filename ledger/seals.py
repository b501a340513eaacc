"""The hash chain over the stored bytes, and the checkpoint that quotes it."""

import re
from collections.abc import Iterable
from hashlib import sha256
from sqlite3 import DatabaseError
from typing import Self

from attrs import frozen

from ledger.errors import BrokenChain, InvalidInput
from ledger.language import _
from ledger.spelling import quoted
from ledger.streams import JOURNAL
from ledger.value import Value

Row = tuple[str, int, str, bytes]
"""Stream, version, topic and state: all that a seal covers. The rowid only gives the order."""

SEAL_TOPIC = "entry.sealed/1"
_SEAL_STATE = b'{"seal":"%b"}'
_CHECKPOINT = re.compile(r"\bkb1-([0-9a-f]{8})-(\d{1,9})-([0-9a-f]{32})\b", re.ASCII)


@frozen(repr=False)
class Head(Value):
    """The last entry of a chain, and its seal in hex. Entry 0 opens the campaign."""

    entry: int
    seal: str

    @property
    def row(self) -> Row:
        return JOURNAL, self.entry, SEAL_TOPIC, _SEAL_STATE % self.seal.encode()


BEFORE_OPENING = Head(-1, "")


def _sealed(previous: bytes, rows: Iterable[Row]) -> bytes:
    framed = [
        f"{len(stream)}:{stream},{version:d},{len(topic)}:{topic},{len(state)}:".encode() + state
        for stream, version, topic, state in rows
    ]
    return sha256(previous + b"".join(framed)).hexdigest().encode()


def seal(previous: Head, rows: Iterable[Row]) -> Head:
    return Head(previous.entry + 1, _sealed(previous.seal.encode(), rows).decode())


def check_chain(rows: Iterable[Row], topics: set[str]) -> Head:
    """Recomputes every seal and returns the last, adding the topics that it meets to `topics`."""
    entry, last = 0, b""
    pending: list[Row] = []
    try:
        for row in rows:
            if row[0] != JOURNAL:
                pending.append(row)
                topics.add(row[2])
                continue
            last = _sealed(last, pending)
            if row != (JOURNAL, entry, SEAL_TOPIC, _SEAL_STATE % last) or not pending:
                raise BrokenChain(entry)
            entry += 1
            pending.clear()
    except (TypeError, ValueError, DatabaseError):  # A column is unreadable, or not of the sealed type.
        raise BrokenChain(entry) from None
    if pending or not entry:
        raise BrokenChain(entry)
    return Head(entry - 1, last.decode())


@frozen(repr=False)
class Checkpoint(Value):
    """Format tag, the start of the campaign's id, the entry count and 128 bits of that entry's seal."""

    campaign: str
    entry: int
    digest: str

    @classmethod
    def of(cls, campaign_id: str, head: Head) -> Self:
        return cls(campaign_id[:8], head.entry, head.seal[:32])

    @classmethod
    def read(cls, text: str) -> Self:
        """Finds the checkpoint in `text`, which may be a whole chat message."""
        match = _CHECKPOINT.search(text.lower())
        if not match:
            raise InvalidInput(
                _(
                    "{text} is not a checkpoint. One looks like {example}.",
                    text=quoted(text),
                    example="kb1-1a2b3c4d-43-" + "0123456789abcdef" * 2,
                )
            )
        return cls(match[1], int(match[2]), match[3])

    def __str__(self) -> str:
        return f"kb1-{self.campaign}-{self.entry}-{self.digest}"
