"""A dispute's stream: a claim about an entry, and the verdict. Neither changes any figure."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.references import EntryNumber
from ledger.value import frozen_value


@frozen_value
class Dispute:
    id: str
    raised_in: int
    entry: int
    claim: str
    verdict: str | None = None
    settled_in: int | None = None


@fact("dispute.raised/1")
class DisputeRaised(Fact):
    entry: EntryNumber
    claim: str

    def evolve(self, dispute: None, event: Event) -> Dispute:
        return Dispute(event.originator_id, event.stamp.number, self.entry, self.claim)


@fact("dispute.settled/1")
class DisputeSettled(Fact):
    raised_in: EntryNumber
    verdict: str

    def evolve(self, dispute: Dispute, event: Event) -> Dispute:
        return evolve(dispute, verdict=self.verdict, settled_in=event.stamp.number)
