"""What a side rolls for one battle: soldiers, grenades and a superior rapier's Luck."""

from collections.abc import Sequence

from commands.engine.fields import Label, Name, Positive, ask, missing
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.battle.sides import check_is_side, check_open
from ledger.errors import Refused
from ledger.model.battle import Battle, Side, Supply, SupplyKind
from ledger.model.dice import Purpose, Unused
from ledger.model.holdings import Item
from ledger.model.officer import Officer
from ledger.model.rulings import Ruling
from ledger.model.supplies import DIE_FOR, RapierLuckSpent, RapierRoll, SupplyRolled
from ledger.model.vocabulary import Ability, Terrain
from ledger.model.warband import Warband
from ledger.text.language import N_, _
from projections.warband.readiness import holder_at_start, off_the_table

SUPPLY_DICE = tuple(DIE_FOR.values())


def offer_supplies(run: Run, battle: Battle, sides: Sequence[Side]) -> None:
    """The faces of each purpose go, in order, to those who are entitled to one."""
    for purpose in SUPPLY_DICE:
        run.pass_over(purpose, Unused.NO_HOLDER)
    for side in sides:
        if commander := holder_at_start(run.world, battle, side.warband, Ability.MARINE_COMMANDER):
            offer(run, battle, SupplyKind.SOLDIERS, commander.id, no_soldiers(battle, commander))
        if maker := holder_at_start(run.world, battle, side.warband, Ability.PYROTECHNICIAN):
            offer(run, battle, SupplyKind.GRENADES, maker.id, off_the_table(maker, maker.id in side.fought))
        for rapier in side.rapiers:
            offer(run, battle, SupplyKind.RAPIER_LUCK, rapier.holder or "", None, rapier.id)


def no_soldiers(battle: Battle, commander: Officer) -> Unused | None:
    if battle.terrain is Terrain.SEA:
        return Unused.AT_SEA
    if commander.id in battle.side(commander.warband).unavailable:
        return Unused.HOLDER_CAPTIVE if commander.captor else Unused.HOLDER_MISSES
    return None


def offer(
    run: Run, battle: Battle, kind: SupplyKind, holder: str, off: Unused | None, item: str | None = None
) -> None:
    purpose = DIE_FOR[kind]
    if not off and run.declines(purpose):
        off = Unused.DECLINED
    if off := Unused.ROLL_STANDS if battle.supply(item or holder) else off:
        run.pass_over(purpose, off)
        return
    run.pass_over(purpose, Unused.NOT_NEEDED)
    # Where the terrain is not given, only a die from the table shows that the game was on land.
    may_roll = kind is not SupplyKind.SOLDIERS or battle.terrain is Terrain.LAND
    if face := run.dice.draw(purpose, battle.id, may_roll=may_roll):
        run.emit(battle.id, SupplyRolled(Supply(kind, holder, face, item)))


def battle_at_hand(run: Run, warband: Warband, rule: str) -> Battle:
    """Makes the entry about the battle that is named, or else the warband's last."""
    if not warband.last_battle:
        raise Refused(
            _("{warband} is not in a battle. Start one with open.", warband=warband.name),
            plain=_("{warband} is not in a battle. Start one first.", warband=warband.name),
        )
    run.about(warband.id, warband.id, any_turn=True)
    assert run.battle
    run.subject = run.battle.id
    check_is_side(run, warband.id, run.battle.warbands)
    check_open(run, run.battle, rule)
    return run.battle


@command(
    "muster",
    N_("Roll a side's soldiers, grenades or rapier Luck for an open battle."),
    {"warband": "Sea Hounds", "dice": {"grenades": 2}},
    dice=SUPPLY_DICE,
)
class Muster(Command):
    warband: Name = ask(N_("The warband."))

    def parties(self) -> Parties:
        return EitherSide(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.warband(self.warband)
        battle = battle_at_hand(run, warband, "battle")
        offer_supplies(run, battle, [battle.side(warband.id)])
        if not run.events and not run.common.dice:
            raise Refused(
                _(
                    "Nothing was rolled for {warband}. Give the dice of what it may bring.",
                    warband=warband.name,
                )
            )


@command(
    "rapier",
    N_("Spend a superior rapier's own Luck in an open battle."),
    {"officer": "Reed", "spend": 1, "on": "penetration"},
    dice=(Purpose.RAPIER,),
)
class SpendRapierLuck(Command):
    officer: Name = ask(N_("The officer."))
    spend: Positive | None = ask(N_("Points spent."), None)
    on: Label | None = ask(N_("The roll that they go to, melee or penetration."), None)
    new_melee: bool = ask(N_("A new melee begins, which brings new Luck if the club rules so."), False)

    def parties(self) -> Parties:
        return EitherSide(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        if not (self.spend or self.new_melee or run.common.dice):
            raise missing(self, "spend")
        if self.spend and not self.on:
            raise missing(self, "on")
        officer = run.officer(self.officer)
        battle = battle_at_hand(run, run.world.warband(officer.warband), "R10")
        rapiers = [item for item in battle.side(officer.warband).rapiers if item.holder == officer.id]
        if not rapiers:
            raise Refused(_("{name} took no superior rapier into this battle.", name=officer.name), "R10")
        for rapier in rapiers:
            self._fill(run, battle, officer, rapier)
        if self.spend and self.on:
            spend_luck(run, run.world.battle(battle.id), officer, self.spend, self.on)
        elif not run.events and not run.common.dice:
            raise Refused(_("A rapier's Luck lasts the whole battle, so a new melee brings none."), "R10")

    def _fill(self, run: Run, battle: Battle, officer: Officer, rapier: Item) -> None:
        old = battle.supply(rapier.id)
        if old and not (self.new_melee and run.reading(Ruling.RAPIER_LUCK) == "per-melee"):
            run.pass_over(Purpose.RAPIER, Unused.ROLL_STANDS)
        elif face := run.dice.draw(Purpose.RAPIER, battle.id):
            run.emit(
                battle.id, SupplyRolled(Supply(SupplyKind.RAPIER_LUCK, officer.id, face, rapier.id), old)
            )
        elif old or not any(
            pool.holder == officer.id and pool.item for pool in run.world.battle(battle.id).supplies
        ):
            raise Refused(
                _("Roll the rapier's Luck for {name} first: give dice.rapier.", name=officer.name),
                "R10",
                path=("dice", "rapier"),
                plain=_("Roll the rapier's Luck for {name} first.", name=officer.name),
            )


def spend_luck(run: Run, battle: Battle, officer: Officer, points: int, on: str) -> None:
    """One roll is made with one weapon, so the points come from one pool: the first that has enough."""
    if not (roll := RapierRoll.named(on)):
        run.forbid("R10", _("A rapier's Luck goes only to its own melee and penetration rolls."))
    pools = [supply for supply in battle.supplies if supply.item and supply.holder == officer.id]
    pool = max(pools, key=lambda each: min(each.left, points))
    if pool.left < points:
        message = _(
            "The rapier of {name} has {left} Luck and cannot spend {n}.",
            name=officer.name,
            left=pool.left,
            n=points,
        )
        run.forbid("R10", message)
    run.emit(battle.id, RapierLuckSpent(officer.id, pool.origin, points, str(roll or on)))
