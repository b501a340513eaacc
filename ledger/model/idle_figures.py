"""Figures of the book that cannot count. They change nothing, and are kept so as to say so."""

from ledger.events import Fact, fact
from ledger.model.vocabulary import Fate


@fact("injury-row.idle/1")
class InjuryRowIdle(Fact):
    row: int
    keys: tuple[str, ...]
    fate: Fate | None = None
    """What the row means, which leaves no room for them. None for a further table that no result leads to."""
