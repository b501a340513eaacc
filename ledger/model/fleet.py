"""Ships, on the warband's stream."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.holdings import Modification, Ship
from ledger.model.warband import Warband
from ledger.references import StreamId, ThingId


@fact("ship.gained/1")
class ShipGained(Fact):
    ship: Ship
    cause: str
    """"bought", "prize" or "returned"."""
    other: StreamId | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, ships=warband.ships | {self.ship.id: self.ship})


@fact("ship.altered/1")
class ShipAltered(Fact):
    ship: ThingId
    called: str
    """Its name before the change."""
    name: str | None = None
    guns: int = 0
    fitted: Modification | None = None
    removed: str | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        if (ship := warband.ships.get(self.ship)) is None:  # Only as known between two late entries.
            return warband
        kept = [each for each in ship.modifications if each.name != self.removed]
        modifications = (*kept, *filter(None, [self.fitted]))
        ship = evolve(
            ship, name=self.name or ship.name, guns=ship.guns + self.guns, modifications=modifications
        )
        return evolve(warband, ships=warband.ships | {ship.id: ship})


@fact("ship.lost/1")
class ShipLost(Fact):
    ship: ThingId
    called: str
    cause: str
    """"sold", "lost", or "passed" to another warband."""
    text: str | None = None
    free_work: tuple[str, ...] = ()
    """For a sale: the modifications that a Carpenter had fitted for nothing."""

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, ships={key: ship for key, ship in warband.ships.items() if key != self.ship})
