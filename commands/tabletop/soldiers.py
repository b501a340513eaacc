"""The soldiers who belong to no player: their number, arms, deployment and turn (R16-R26)."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from attrs import frozen

from commands.engine.fields import ask, between, list_of
from commands.tabletop import Reading, Roll
from commands.tabletop.measures import Inches, Measured
from ledger.model.dice import Purpose
from ledger.model.officer import Profile
from ledger.model.rulings import Ruling
from ledger.model.tabletop import Arm, Charge, Range, Share, SoldiersMustered, SoldiersOrdered, Volley, Way
from ledger.text.language import N_

PROFILE = Profile(fight=3, shooting=4, reaction=5)
PER_PLAYER_ON_LAND = 5


def muster(players: int, number: int | None = None, odd_arm: Arm | None = None) -> SoldiersMustered:
    """Players take turns to place one, musketeers first. An odd soldier comes last of all (A32)."""
    number = number or players * PER_PLAYER_ON_LAND
    half, odd = divmod(number, 2)
    placers = [placement % players + 1 for placement in range(number)]
    of_muskets, of_blades = placers[:half], placers[half : 2 * half]
    arm = odd_arm if odd else None
    return SoldiersMustered(
        number,
        PROFILE,
        muskets=half + (arm is Arm.MUSKET),
        blades=half + (arm is Arm.BLADE),
        shares=tuple(Share(n, of_muskets.count(n), of_blades.count(n)) for n in range(1, players + 1)),
        odd_placer=placers[-1] if odd else None,
        odd_arm=arm,
    )


GUARDED_INCHES = 6
NO_COVER = 7
"""As a save, it is weaker than 6+."""

T = TypeVar("T")


@frozen(kw_only=True)
class Target(Measured):
    range: Range = ask(N_("The range to the target: short or long."))
    cover: Annotated[int, between(1, 6)] | None = ask(N_("His cover save: 4 stands for 4+."), None)
    prone: bool = ask(N_("He is prone."), False)
    engaged: bool = ask(N_("He is in a melee with a soldier."), False)


@frozen(kw_only=True)
class Intruder(Measured):
    objective: Inches = ask(N_("His distance from the objective, in inches."))
    ways: Annotated[tuple[Way, ...], list_of(Way, or_one=True)] = ask(
        N_("The ways that lead to him: walk, climb, jump."), (Way.WALK,)
    )


def priority(target: Target) -> tuple[bool, bool, int, Decimal]:
    """R21, R22: standing, then at short range, then the weakest cover save (A31), then the nearest."""
    return target.prone, target.range is Range.LONG, -(target.cover or NO_COVER), target.inches


def first_of(rivals: Sequence[T], rank: Callable[[T], Any], roll: Roll) -> T:
    """Equals roll off, a die each in the order listed, until one is highest (A31)."""
    best = min(map(rank, rivals))
    tied = [rival for rival in rivals if rank(rival) == best]
    while len(tied) > 1:
        faces = [roll(Purpose.ROLL_OFF) for _rival in tied]
        tied = [rival for rival, face in zip(tied, faces, strict=True) if face == max(faces)]
    return tied[0]


def volley(loaded: int, targets: Sequence[Target], roll: Roll) -> Volley | None:
    """R23: the shots are simultaneous, so musketeers who see the same all choose the same man."""
    lawful = [target for target in targets if not target.engaged]
    if not (loaded and lawful):
        return None
    chosen = first_of(lawful, priority, roll)
    return Volley(chosen.name, loaded, chosen.range, chosen.cover, chosen.prone)


def charge(intruders: Sequence[Intruder], roll: Roll) -> Charge | None:
    """R25, R26. The way is `jump` when there is no other, and then the swordsman stops short."""
    inside = [enemy for enemy in intruders if Decimal(enemy.objective) <= GUARDED_INCHES]
    if not inside:
        return None
    nearest = first_of(inside, lambda enemy: enemy.inches, roll)
    return Charge(nearest.name, next((way for way in Way if way in nearest.ways), Way.JUMP))


def soldiers_turn(
    loaded: int,
    unloaded: int,
    targets: Sequence[Target],
    intruders: Sequence[Intruder],
    roll: Roll,
    reading: Reading,
) -> SoldiersOrdered:
    """R20, R24."""
    fired = volley(loaded, targets, roll)
    shots = fired.shots if fired else 0
    waiting = shots if shots and reading(Ruling.SOLDIERS_RELOAD) == "next-turn" else 0
    return SoldiersOrdered(fired, unloaded + shots - waiting, waiting, charge(intruders, roll))
