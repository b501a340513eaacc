"""What is owed: a procedure that stopped because it needs a person."""

from typing import Any

from attrs import frozen

from ledger.dice import Die, Purpose
from ledger.value import Value


@frozen(repr=False)
class Question(Value):
    id: str
    procedure: str
    subject: str
    need: str
    """The purpose of the die, or the name of the field, that it stopped for."""
    state: dict[str, Any]
    """The procedure's fields so far."""
    die: Purpose | None = None
    options: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    declined: tuple[Purpose, ...] = ()
    battle: str | None = None
