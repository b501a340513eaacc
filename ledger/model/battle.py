"""A battle's stream: who fought, and how it ended. The game on the table is not modelled."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.holdings import Item
from ledger.model.vocabulary import Term, Terrain
from ledger.places import Place
from ledger.references import OfficerId, ThingId, WarbandId
from ledger.text.language import N_
from ledger.value import frozen_value

if TYPE_CHECKING:
    from ledger.model.tabletop import Wind


class SupplyKind(Term):
    SOLDIERS = "soldiers", N_("extra soldiers")
    GRENADES = "grenades", N_("free grenades")
    RAPIER_LUCK = "rapier-luck", N_("rapier Luck")


@frozen_value
class Side:
    warband: WarbandId
    fought: tuple[OfficerId, ...]
    benched: tuple[OfficerId, ...] = ()
    unavailable: tuple[OfficerId, ...] = ()
    """Those who were wounded or captive when the game began."""
    rapiers: tuple[Item, ...] = ()
    """The superior rapiers that were carried onto the table."""


@frozen_value
class Stake:
    """The captive over whom the battle is fought."""

    officer: OfficerId
    captor: WarbandId
    condemned: bool = False


@frozen_value
class Supply:
    """Something that lasts one battle. `holder` is the officer who brings it."""

    kind: SupplyKind
    holder: OfficerId
    amount: int
    item: ThingId | None = None
    spent: int = 0

    @property
    def left(self) -> int:
        return self.amount - self.spent

    @property
    def origin(self) -> str:
        return self.item or self.holder


@frozen_value
class Surrender:
    by: WarbandId
    to: WarbandId
    compensated: bool = False


def victors(surrenders: Sequence[Surrender]) -> tuple[str, ...]:
    """The sides that accepted a surrender, and gave none themselves."""
    beaten = {each.by for each in surrenders}
    return tuple(dict.fromkeys(each.to for each in surrenders if each.to not in beaten))


@frozen_value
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
    wind: "Wind | None" = None
    scenario: str | None = None
    terrain: Terrain | None = None
    stake: Stake | None = None
    supplies: tuple[Supply, ...] = ()
    ended: bool = False
    named_winners: tuple[str, ...] = ()
    rescued: bool = False
    by_halves: bool = False
    """A side's account was added to it afterwards."""
    draw: bool = False
    soldiers_won: bool = False
    ended_later: bool = False
    """It was left open, and its result came apart from its start."""

    @property
    def solo(self) -> bool:
        """One warband played against the soldiers."""
        return len(self.sides) == 1

    @property
    def winners(self) -> tuple[str, ...]:
        """Those who were named, or else those who accepted a surrender."""
        return self.named_winners or (() if self.draw else victors(self.surrenders))

    def result_of(self, warband: str) -> Literal["won", "drawn", "lost"] | None:
        """None while the battle is open, and if nobody has said how it ended."""
        if self.draw:
            return "lost" if any(each.by == warband for each in self.surrenders) else "drawn"
        if warband in self.winners:
            return "won"
        return "lost" if self.winners or self.soldiers_won else None

    @property
    def warbands(self) -> tuple[str, ...]:
        return tuple(side.warband for side in self.sides)

    def side(self, warband: str) -> Side:
        return self.sides[self.warbands.index(warband)]

    def is_stake(self, officer: str) -> bool:
        return self.stake is not None and self.stake.officer == officer

    def supply(self, origin: str) -> Supply | None:
        """What that rapier, or that officer's ability, has brought."""
        return next((supply for supply in self.supplies if supply.origin == origin), None)

    def took_part(self, officer: str) -> bool:
        return any(officer in side.fought for side in self.sides)


@fact("battle.began/1")
class BattleBegan(Fact):
    name: str
    turn: int
    sides: tuple[Side, ...]
    note: str | None = None
    scenario: str | None = None
    terrain: Terrain | None = None
    stake: Stake | None = None

    def evolve(self, battle: None, event: Event) -> Battle:
        stamp = event.stamp
        return Battle(
            event.originator_id,
            self.name,
            self.turn,
            stamp.day,
            stamp.place,
            self.sides,
            note=self.note,
            scenario=self.scenario,
            terrain=self.terrain,
            stake=self.stake,
        )


@fact("battle.ended/1")
class BattleEnded(Fact):
    out: tuple[OfficerId, ...] = ()
    surrenders: tuple[Surrender, ...] = ()
    winners: tuple[WarbandId, ...] = ()
    rescued: bool = False
    expired: tuple[Supply, ...] = ()
    later: bool = False
    """The battle had been left open by an earlier command."""
    draw: bool = False
    soldiers_won: bool = False

    def evolve(self, battle: Battle, event: Event) -> Battle:
        return evolve(
            battle,
            out=self.out,
            surrenders=self.surrenders,
            named_winners=self.winners,
            draw=self.draw,
            soldiers_won=self.soldiers_won,
            rescued=self.rescued,
            ended=True,
            ended_later=self.later,
        )


@fact("surrender.accepted/1")
class SurrenderAccepted(Fact):
    """Recorded apart from its battle, so that the Luck of the game can come before it."""

    surrenders: tuple[Surrender, ...] = ()
    """Empty if the battle had it already."""

    def evolve(self, battle: Battle, event: Event) -> Battle:
        return evolve(battle, surrenders=(*battle.surrenders, *self.surrenders))


@fact("side.added/1")
class SideAdded(Fact):
    """What one side's account adds to a battle that has ended."""

    out: tuple[OfficerId, ...] = ()
    benched: tuple[OfficerId, ...] = ()
    surrenders: tuple[Surrender, ...] = ()
    winners: tuple[WarbandId, ...] = ()
    rescued: bool = False
    draw: bool = False
    scenario: str | None = None
    terrain: Terrain | None = None
    stake: Stake | None = None

    def evolve(self, battle: Battle, event: Event) -> Battle:
        return evolve(
            battle,
            scenario=battle.scenario or self.scenario,
            terrain=battle.terrain or self.terrain,
            stake=battle.stake or self.stake,
            sides=tuple(map(self._without_benched, battle.sides)),
            out=(*battle.out, *self.out),
            surrenders=(*battle.surrenders, *self.surrenders),
            named_winners=(*battle.named_winners, *self.winners),
            draw=battle.draw or self.draw,
            rescued=battle.rescued or self.rescued,
            by_halves=True,
        )

    def _without_benched(self, side: Side) -> Side:
        return evolve(
            side,
            fought=tuple(man for man in side.fought if man not in self.benched),
            benched=(*side.benched, *(man for man in side.fought if man in self.benched)),
            rapiers=tuple(rapier for rapier in side.rapiers if rapier.holder not in self.benched),
        )
