"""Items and sailors, on the warband's stream. An item changes warbands as a loss and a gain under one id."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.holdings import Item, Offer
from ledger.model.warband import Warband
from ledger.references import StreamId


@fact("item.gained/1")
class ItemGained(Fact):
    item: Item
    cause: str
    """"bought", "found", "given", "taken" or "returned"; or "moved", within the warband."""
    other: StreamId | None = None
    """The warband or officer that had it before."""

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, items=warband.items | {self.item.id: self.item})


@fact("item.lost/1")
class ItemLost(Fact):
    item: Item
    cause: str
    """"sold", "lost", or "passed" to another warband."""
    text: str | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(
            warband, items={key: item for key, item in warband.items.items() if key != self.item.id}
        )


@fact("rarity.met/1")
class RarityMet(Fact):
    """How much of a rare thing was on offer, and how much of that was taken."""

    key: str
    name: str
    turn: int
    offered: int
    taken: int

    def evolve(self, warband: Warband, event: Event) -> Warband:
        offers = {key: offer for key, offer in warband.offers.items() if offer.turn == self.turn}
        return evolve(
            warband, offers=offers | {self.key: Offer(self.turn, max(self.offered - self.taken, 0))}
        )


@fact("sailors.changed/1")
class SailorsChanged(Fact):
    change: int
    text: str | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, sailors=warband.sailors + self.change)
