"""A missed grenade (R1-R4)."""

from collections.abc import Sequence

from attrs import frozen

from commands.engine.fields import ask
from commands.tabletop import Roll
from commands.tabletop.measures import Measured
from ledger.model.dice import Purpose
from ledger.model.tabletop import Range, Scatter
from ledger.text.language import N_

BLAST_INCHES = 1
DISTANCE_DIE = {Range.SHORT: Purpose.SHORT_SCATTER, Range.LONG: Purpose.LONG_SCATTER}


@frozen(kw_only=True)
class Bystander(Measured):
    target: bool = ask(N_("He was the declared target."), False)


def in_blast(fighter: Bystander) -> bool:
    """R4. The declared target is safe even when it lands an inch from him (A39)."""
    return fighter.inches <= BLAST_INCHES and not fighter.target


def scatter(thrown_at: Range, direction: str | None, near: Sequence[Bystander], roll: Roll) -> Scatter:
    """R2 allows any agreed way to find the direction. Ours is a d12, read as a clock face."""
    hour = None if direction else roll(Purpose.DIRECTION)
    return Scatter(
        direction,
        hour,
        inches=roll(DISTANCE_DIE[thrown_at]),
        caught=tuple(fighter.name for fighter in near if in_blast(fighter)),
        clear=tuple(fighter.name for fighter in near if not in_blast(fighter)),
    )
