"""Who plays a warband. It is in the campaign's file, unlike his link, so every copy and export has it."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.warband import Warband


@fact("player.named/1")
class PlayerNamed(Fact):
    name: str | None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, player=self.name)
