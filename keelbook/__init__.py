"""Keelbook: the campaign ledger for a pirate skirmish wargame. Only the names listed here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commands.book_file import read_book as read_book
    from commands.drafting import Draft as Draft
    from commands.drafting import draft_warband as draft_warband
    from commands.permissions import Player as Player
    from commands.receipts import Blocked as Blocked
    from commands.receipts import Preview as Preview
    from commands.receipts import Receipt as Receipt
    from commands.roster_file import read_roster as read_roster
    from exports.formats import render as render
    from keelbook.campaign import Campaign as Campaign
    from keelbook.table import at_table as at_table
    from ledger.errors import BrokenChain as BrokenChain
    from ledger.errors import InvalidInput as InvalidInput
    from ledger.errors import KeelbookError as KeelbookError
    from ledger.errors import MissingField as MissingField
    from ledger.errors import NotAllowed as NotAllowed
    from ledger.errors import Refused as Refused
    from ledger.errors import Stale as Stale
    from ledger.errors import StorageError as StorageError
    from ledger.language import speaking as speaking
    from projections.audit import Audit as Audit
    from projections.book import Book as Book
    from projections.briefing import Briefing as Briefing
    from projections.card import Card as Card
    from projections.chronicle import Chronicle as Chronicle
    from projections.differences import Change as Change
    from projections.differences import Difference as Difference
    from projections.log import LogEntry as LogEntry
    from projections.owed import Owed as Owed
    from projections.pack import Pack as Pack
    from projections.recruiting import Recruiting as Recruiting
    from projections.rulebook import Rulebook as Rulebook
    from projections.sheet import OfficerLine as OfficerLine
    from projections.sheet import Sheet as Sheet
    from projections.statements import Statement as Statement
    from projections.statements import Succession as Succession
    from projections.table import TableResult as TableResult
    from projections.verification import Verification as Verification

# Imported on first use: reading a sheet should not pay for loading the rules.
_HOMES = {
    "commands.receipts": ("Blocked", "Preview", "Receipt"),
    "keelbook.campaign": ("Campaign",),
    "ledger.errors": (
        "BrokenChain",
        "InvalidInput",
        "KeelbookError",
        "MissingField",
        "NotAllowed",
        "Refused",
        "Stale",
        "StorageError",
    ),
    "ledger.language": ("speaking",),
    "projections.audit": ("Audit",),
    "projections.rulebook": ("Rulebook",),
    "keelbook.table": ("at_table",),
    "projections.book": ("Book",),
    "projections.briefing": ("Briefing",),
    "projections.recruiting": ("Recruiting",),
    "projections.table": ("TableResult",),
    "exports.formats": ("render",),
    "projections.chronicle": ("Chronicle",),
    "projections.pack": ("Pack",),
    "commands.permissions": ("Player",),
    "commands.book_file": ("read_book",),
    "commands.roster_file": ("read_roster",),
    "commands.drafting": ("Draft", "draft_warband"),
    "projections.card": ("Card",),
    "projections.differences": ("Change", "Difference"),
    "projections.log": ("LogEntry",),
    "projections.owed": ("Owed",),
    "projections.sheet": ("OfficerLine", "Sheet"),
    "projections.statements": ("Statement", "Succession"),
    "projections.verification": ("Verification",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'keelbook' has no attribute {name!r}")
