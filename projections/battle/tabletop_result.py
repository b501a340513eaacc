"""A table helper's result."""

import json
from collections.abc import Sequence
from typing import Any

from attrs import asdict, frozen

from ledger.events import Event
from ledger.model.dice import DieRolled
from ledger.text.language import _
from projections.narration.narrator import Narrator, die_in_words


@frozen
class TableResult:
    do: str
    result: dict[str, Any]
    """The figures, under the same keys as in a battle's record."""
    dice: tuple[DieRolled, ...]
    lines: tuple[str, ...]


def table_result(do: str, outcome: Event, notes: Sequence[Event]) -> TableResult:
    """`notes` are the dice thrown and the rulings cited."""
    narrator = Narrator(str)
    dice = tuple(event.fact for event in notes if isinstance(event.fact, DieRolled))
    thrown = [_("Dice thrown: {dice}.", dice="; ".join(map(die_in_words, dice)))] if dice else []
    cited = [line for event in notes for line in narrator.sentences(event)]
    figures = json.loads(json.dumps(asdict(outcome.fact)))  # type: ignore[arg-type]
    return TableResult(do, figures, dice, (*narrator.sentences(outcome), *thrown, *cited))
