"""After a save: a capture or an injury that was typed after an entry which it would have changed."""

from collections.abc import Sequence
from typing import Any

from flask import url_for

from commands.advice.aftermath_order import BetterOrder
from keelbook import LogEntry
from keelbook.web.context import club
from keelbook.web.pages.moving import AFTER_AN_ENTRY
from ledger.text.phrases import Phrase


def better_orders(entries: Sequence[LogEntry]) -> list[BetterOrder]:
    return [better for entry in entries if (better := club().better_order(entry.entry))]


def move_address(better: BetterOrder) -> str:
    """The Move page with its form filled in. Opening it records nothing."""
    fields = {"as_of": AFTER_AN_ENTRY, "after": better.as_of, "reason": Phrase.HAPPENED_FIRST.words}
    draft: dict[str, Any] = {f"f.{name}": value for name, value in fields.items()}
    return url_for("moving.move", n=better.entry, draft="move", **draft)


GLOBALS = {"better_orders": better_orders, "move_address": move_address}
