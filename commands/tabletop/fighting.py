"""A fight at the table: surrounding (R5), rapiers (R7, R8), the Desperate Fighter, saves and repairs."""

from collections.abc import Sequence

from attrs import frozen

from commands.tabletop import Roll
from ledger.model.dice import Purpose
from ledger.model.tabletop import Bout, MeleeFought, RapierPenalty, RepairTried, SaveTried

BASE_SIDES = 4


@frozen
class Fighter:
    surrounded: bool = False
    rapier: RapierPenalty | None = None
    fencer: bool = False
    sweeping_blow: bool = False
    desperate: bool = False


def is_surrounded(enemies: int, sides: int) -> bool:
    """R5. `sides` counts the sides of his base that touch a side of an enemy's; a corner is none (A39)."""
    return enemies >= BASE_SIDES and sides == BASE_SIDES


def melee_penalty(fighter: Fighter) -> int:
    return fighter.surrounded + (fighter.rapier is RapierPenalty.MELEE)


def outcome_of(total: int, against: int, desperate: bool, enemy_desperate: bool) -> Bout:
    if total != against:
        return Bout.WON if total > against else Bout.LOST
    if desperate:
        return Bout.BOTH_STRIKE if enemy_desperate else Bout.TIE_WON
    return Bout.TIE_LOST if enemy_desperate else Bout.TIED


def earns_two_rolls(fighter: Fighter, totals: Sequence[int], against: int) -> bool:
    """R8. Each die must win outright: a Desperate Fighter's tie does not count (A27)."""
    return bool(fighter.rapier) and fighter.fencer and len(totals) == 2 and min(totals) > against


def fight(
    fighter: Fighter, by_book: Sequence[int], against: int | None, enemy_desperate: bool, roll: Roll
) -> MeleeFought:
    """With no totals to compare, the result names his penalties and no more."""
    totals = tuple(total - melee_penalty(fighter) for total in by_book)
    if against is None:
        return MeleeFought(fighter.surrounded, fighter.rapier, totals, None, None, (), False)
    outcome = outcome_of(max(totals), against, fighter.desperate, enemy_desperate)
    earned = earns_two_rolls(fighter, totals, against)
    swept = earned and fighter.sweeping_blow
    rolls = 2 if earned and not swept else int(outcome in (Bout.WON, Bout.TIE_WON, Bout.BOTH_STRIKE))
    penalty = int(fighter.rapier is RapierPenalty.PENETRATION)
    penetration = tuple(roll(Purpose.PENETRATION) - penalty for _roll in range(rolls))
    return MeleeFought(fighter.surrounded, fighter.rapier, totals, against, outcome, penetration, swept)


ZEALOT_SAVES_ON = 6


def zealots_save(face: int) -> SaveTried:
    return SaveTried(face, saved=face >= ZEALOT_SAVES_ON)


def repair(face: int, carpenter: bool, boatswain: bool) -> RepairTried:
    bonus = int(carpenter and boatswain)
    return RepairTried(face, bonus, face + bonus)
