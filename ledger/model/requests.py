"""What a player could not record himself, and left for the referee. The commands are in the entry."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.warband import Warband
from ledger.references import EntryNumber


@fact("request.made/1")
class RequestMade(Fact):
    name: str | None = None
    """Of the battle that it holds, if any."""

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, requests=(*warband.requests, event.stamp.number))


@fact("request.declined/1")
class RequestDeclined(Fact):
    entry: EntryNumber
    reason: str

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, requests=tuple(each for each in warband.requests if each != self.entry))


@fact("letter.declined/1")
class LetterDeclined(Fact):
    """It lies on the sender's warband, or on the campaign if that is not here. The seals are in the entry."""

    sender: str
    reason: str
