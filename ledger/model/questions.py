"""What is owed: a procedure that stopped because it needs a person."""

from typing import Any

from ledger.model.dice import Die, Purpose
from ledger.references import BattleId, NameOrId, QuestionId, StreamId
from ledger.value import frozen_value


@frozen_value
class Question:
    id: QuestionId
    procedure: str
    subject: StreamId
    need: str
    """The purpose of the die, or the name of the field, that it stopped for."""
    state: dict[str, Any]
    """The procedure's fields so far."""
    die: Purpose | None = None
    options: tuple[NameOrId, ...] = ()
    dice: tuple[Die, ...] = ()
    declined: tuple[Purpose, ...] = ()
    battle: BattleId | None = None

    @property
    def entry(self) -> int:
        """The entry that raised it, with which its id begins."""
        return int(self.id.partition("-")[0])
