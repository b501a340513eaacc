"""What is rolled for one game. Supplies lie on the battle's stream, so no warband can keep or sell them."""

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.battle import Battle, Supply, SupplyKind
from ledger.model.dice import Purpose
from ledger.model.vocabulary import Term
from ledger.model.warband import Warband
from ledger.references import OfficerId, ThingId, WarbandId
from ledger.text.language import N_

DIE_FOR = {
    SupplyKind.SOLDIERS: Purpose.MARINES,
    SupplyKind.GRENADES: Purpose.GRENADES,
    SupplyKind.RAPIER_LUCK: Purpose.RAPIER,
}


class RapierRoll(Term):
    """The rolls on which a superior rapier's Luck may be spent."""

    MELEE = "melee", N_("Melee")
    PENETRATION = "penetration", N_("Penetration roll")


@fact("supply.rolled/1")
class SupplyRolled(Fact):
    supply: Supply
    replaces: Supply | None = None
    """The rapier's pool from the melee before."""

    def evolve(self, battle: Battle, event: Event) -> Battle:
        others = (each for each in battle.supplies if each.origin != self.supply.origin)
        return evolve(battle, supplies=(*others, self.supply))


@fact("rapier-luck.spent/1")
class RapierLuckSpent(Fact):
    officer: OfficerId
    item: ThingId
    points: int
    on: str

    def evolve(self, battle: Battle, event: Event) -> Battle:
        supplies = (
            evolve(each, spent=each.spent + self.points) if each.item == self.item else each
            for each in battle.supplies
        )
        return evolve(battle, supplies=tuple(supplies))


@fact("scenario.rolled/1")
class ScenarioRolled(Fact):
    """The last face stands. Each of the `captains`, in order, had the face before it rolled again."""

    warbands: tuple[WarbandId, ...]
    faces: tuple[int, ...]
    captains: tuple[OfficerId, ...] = ()
    scenario: str | None = None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, next_scenario=(self.warbands, self.scenario) if self.scenario else None)
