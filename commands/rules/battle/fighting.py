"""Table helpers for a fight: grenades, melee, the Zealot's save and repairs."""

from typing import Annotated

from commands.engine.fields import Label, ask, between, list_of
from commands.engine.registry import command
from commands.engine.run import Run
from commands.engine.unused_fields import leave_unused
from commands.tabletop.fighting import BASE_SIDES, Fighter, fight, is_surrounded, repair, zealots_save
from commands.tabletop.grenade import Bystander, scatter
from commands.tabletop.helper import Aids, Helper
from commands.tabletop.measures import MOST_FIGHTERS
from ledger.model.dice import Purpose, Unused
from ledger.model.tabletop import GrenadeMissed, MeleeFought, Range, RapierPenalty, RepairTried, SaveTried
from ledger.text.language import N_

Total = Annotated[int, between(-100, 100)]


@command(
    "grenade",
    N_("Scatter a missed grenade, and see who is caught in the blast."),
    {"range": "short", "near": [{"name": "Pike", "distance": "0.5"}], "battle": "Tortuga"},
    dice=(Purpose.DIRECTION, Purpose.SHORT_SCATTER, Purpose.LONG_SCATTER),
)
class Grenade(Helper):
    range: Range | None = ask(N_("The range to the target, short or long."), None)
    misfire: bool = ask(N_("The throw was a misfire."), False)
    direction: Label | None = ask(N_("Where your spinner or scatter die points; otherwise a d12."), None)
    near: Annotated[tuple[Bystander, ...], list_of(Bystander, longest=MOST_FIGHTERS)] = ask(
        N_("Fighters near the landing point: name, distance from it, and target for the declared one."), ()
    )

    def carry_out(self, run: Run) -> None:
        Helper.carry_out(self, run)
        if self.misfire:
            leave_unused(run, Unused.MISFIRE, range=self.range, direction=self.direction, near=self.near)

    def work_out(self, aids: Aids) -> GrenadeMissed:
        if self.misfire:
            return GrenadeMissed(None)
        if self.range is None:
            raise self.missing("range")
        return GrenadeMissed(scatter(self.range, self.direction, self.near, aids.roll))


@command(
    "melee",
    N_("Settle one fighter's melee: surrounding, a rapier and a Desperate Fighter's tie."),
    {"totals": [8, 7], "against": 6, "rapier": "penetration", "fencer": True, "battle": "Tortuga"},
    dice=(Purpose.PENETRATION,),
)
class Melee(Helper):
    totals: Annotated[tuple[int, ...], list_of(Total, or_one=True, longest=2)] = ask(
        N_("His total on each die by your book, before the penalties for a rapier and for surrounding."), ()
    )
    against: Total | None = ask(N_("The enemy's final total."), None)
    enemies: Annotated[int, between(1, MOST_FIGHTERS)] = ask(N_("How many enemies he fights."), 1)
    sides: Annotated[int, between(0, BASE_SIDES)] = ask(
        N_("How many sides of his base touch a side of an enemy's base."), 1
    )
    rapier: RapierPenalty | None = ask(N_("With either rapier: where he takes its -1 this turn."), None)
    fencer: bool = ask(N_("He uses the skill Fencer."), False)
    sweeping_blow: bool = ask(N_("He uses Sweeping Blow."), False)
    desperate: bool = ask(N_("He is a Desperate Fighter."), False)
    enemy_desperate: bool = ask(N_("The enemy is a Desperate Fighter."), False)

    def work_out(self, aids: Aids) -> MeleeFought:
        if bool(self.totals) != (self.against is not None):
            raise self.missing("against" if self.totals else "totals")
        surrounded = is_surrounded(self.enemies, self.sides)
        fighter = Fighter(surrounded, self.rapier, self.fencer, self.sweeping_blow, self.desperate)
        return fight(fighter, self.totals, self.against, self.enemy_desperate, aids.roll)


@command(
    "save", N_("Roll a Zealot's 6+ save against damage in battle."), {"battle": "Tortuga"}, (Purpose.SAVE,)
)
class Save(Helper):
    def work_out(self, aids: Aids) -> SaveTried:
        return zealots_save(aids.roll(Purpose.SAVE))


@command(
    "repair",
    N_("Roll to repair hull or rigging. A Carpenter who is the boatswain adds 1."),
    {"carpenter": True, "boatswain": True, "battle": "Tortuga"},
    dice=(Purpose.REPAIR,),
)
class Repair(Helper):
    carpenter: bool = ask(N_("He is a Carpenter."), False)
    boatswain: bool = ask(N_("He holds the post of boatswain."), False)

    def work_out(self, aids: Aids) -> RepairTried:
        return repair(aids.roll(Purpose.REPAIR), self.carpenter, self.boatswain)
