"""Figures that somebody gave and that cannot count. They change nothing, and are kept so as to say so."""

from ledger.events import Fact, fact
from ledger.model.vocabulary import Fate, Outcome


@fact("injury-figures.unused/1")
class InjuryFiguresUnused(Fact):
    """Rows are numbered as in `projections/battle/injury_table.py`."""

    row: int
    """The one that they were given for."""
    final: int
    outcome: Outcome | None = None
    misses: int | None = None
    lasting: str | None = None
    captor: str | None = None


@fact("injury-row.idle/1")
class InjuryRowIdle(Fact):
    row: int
    keys: tuple[str, ...]
    fate: Fate | None = None
    """What the row means, which leaves no room for them. None for a further table that no result leads to."""
