"""Counts that a club names for itself, such as ports held or kills."""

from typing import Any

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.vocabulary import Term
from ledger.text.language import N_


class Counted(Term):
    """Whom a tally is kept for."""

    WARBAND = "warband", N_("each warband")
    OFFICER = "officer", N_("each officer")


def tally_title(name: str) -> str:
    return name[:1].upper() + name[1:]


@fact("tally.moved/1")
class TallyMoved(Fact):
    """On the stream of a warband or an officer."""

    name: str
    change: int
    text: str | None = None
    unlisted: bool = False
    """It came in with a roster, and the club's book had no such tally."""

    def evolve(self, holder: Any, event: Event) -> Any:
        counts = holder.tallies | {self.name: holder.tallies.get(self.name, 0) + self.change}
        return evolve(holder, tallies={name: count for name, count in counts.items() if count})
