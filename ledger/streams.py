"""Stream ids. A minted id is its kind, the entry that minted it and a count: "o:12.1"."""

import re

CAMPAIGN = "campaign"
ENTRIES = "entries"
JOURNAL = "journal"

WARBAND = "w"
OFFICER = "o"
BATTLE = "b"
DISPUTE = "d"
ITEM = "i"
SHIP = "s"

_MINTED = re.compile(r"[a-z]:\d+\.\d+", re.ASCII)


def minted_id(kind: str, entry: int, count: int) -> str:
    return f"{kind}:{entry}.{count}"


def is_id(text: str) -> bool:
    return _MINTED.fullmatch(text) is not None


def kind_of(stream: str) -> str:
    return stream.partition(":")[0]
