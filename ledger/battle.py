"""A battle's stream: who fought, and how it ended. The game on the table is not modelled."""

from datetime import date

from attrs import evolve, frozen

from ledger.events import Event, Fact, Place, fact


@frozen
class Side:
    warband: str
    fought: tuple[str, ...]
    benched: tuple[str, ...] = ()
    unavailable: tuple[str, ...] = ()
    """Those who were wounded or captive when the game began."""


@frozen
class Surrender:
    by: str
    to: str
    compensated: bool = False


@frozen
class Battle:
    id: str
    name: str
    turn: int
    day: date
    place: Place
    sides: tuple[Side, ...]
    out: tuple[str, ...] = ()
    surrenders: tuple[Surrender, ...] = ()
    note: str | None = None

    @property
    def warbands(self) -> tuple[str, ...]:
        return tuple(side.warband for side in self.sides)

    def took_part(self, officer: str) -> bool:
        return any(officer in side.fought for side in self.sides)


@fact("battle.began/1")
class BattleBegan(Fact):
    name: str
    turn: int
    sides: tuple[Side, ...]
    note: str | None = None

    def evolve(self, battle: None, event: Event) -> Battle:
        stamp = event.stamp
        return Battle(
            event.originator_id, self.name, self.turn, stamp.day, stamp.place, self.sides, note=self.note
        )


@fact("battle.ended/1")
class BattleEnded(Fact):
    out: tuple[str, ...] = ()
    surrenders: tuple[Surrender, ...] = ()

    def evolve(self, battle: Battle, event: Event) -> Battle:
        return evolve(battle, out=self.out, surrenders=self.surrenders)
