"""Table helpers for the soldiers who belong to no player."""

from typing import Annotated

from commands.engine.fields import ask, between, list_of
from commands.engine.registry import command
from commands.tabletop.helper import Aids, Helper
from commands.tabletop.measures import MOST_FIGHTERS
from commands.tabletop.soldiers import Intruder, Target, muster, soldiers_turn
from ledger.model.dice import Purpose
from ledger.model.tabletop import Arm, SoldiersMustered, SoldiersOrdered
from ledger.model.vocabulary import Terrain
from ledger.text.language import N_

MOST_SOLDIERS = 200
Musketeers = Annotated[int, between(0, MOST_SOLDIERS)]


@command(
    "soldiers",
    N_("Count and arm a scenario's soldiers, and say who places them."),
    {"players": 3, "battle": "Tortuga"},
)
class Soldiers(Helper):
    players: Annotated[int, between(1, 20)] | None = ask(N_("How many play; by default the battle's."), None)
    number: Annotated[int, between(1, MOST_SOLDIERS)] | None = ask(
        N_("How many soldiers your book gives at sea. On land it is five for each player."), None
    )
    odd: Arm | None = ask(N_("What the odd soldier carries, if there is one."), None)

    def work_out(self, aids: Aids) -> SoldiersMustered:
        players = self.players or (len(aids.battle.sides) if aids.battle else None)
        if players is None:
            raise self.missing("players")
        if self.number is None and aids.battle and aids.battle.terrain is Terrain.SEA:
            raise self.missing("number")
        return muster(players, self.number, self.odd)


@command(
    "orders",
    N_("Say what soldiers who stand together do this turn, and whom they attack."),
    {"targets": [{"name": "Pike", "distance": "4.5", "range": "short", "cover": 5}], "battle": "Tortuga"},
    dice=(Purpose.ROLL_OFF,),
)
class Orders(Helper):
    loaded: Musketeers = ask(N_("Musketeers with loaded muskets; by default one."), 1)
    unloaded: Musketeers = ask(N_("Musketeers with unloaded muskets."), 0)
    targets: Annotated[tuple[Target, ...], list_of(Target, longest=MOST_FIGHTERS)] = ask(
        N_("Enemies in the musketeers' sight and range: name, distance, range, cover, prone, engaged."), ()
    )
    intruders: Annotated[tuple[Intruder, ...], list_of(Intruder, longest=MOST_FIGHTERS)] = ask(
        N_("Enemies for the swordsmen: name, distance, objective (inches from it), ways."), ()
    )

    def work_out(self, aids: Aids) -> SoldiersOrdered:
        return soldiers_turn(
            self.loaded, self.unloaded, self.targets, self.intruders, aids.roll, aids.reading
        )
