"""Keeping a characteristic within its bounds as lasting injuries come and go."""

from commands.engine.run import Run
from ledger.model.mends import Mend
from ledger.model.officer import LastingInjury
from ledger.model.roster import InjuryLasted
from ledger.model.vocabulary import Characteristic

HIGHEST_SCORE = 99
"""The most that a roster's cell may hold."""


def at_best(run: Run, characteristic: Characteristic, digit: int) -> bool:
    cap: int | None = run.figure(f"caps.{characteristic}")
    if characteristic is Characteristic.FIGHT:
        return digit >= min(cap or HIGHEST_SCORE, HIGHEST_SCORE)
    return digit <= (cap or 1)  # A die has no face below 1.


def is_fully_restored(run: Run, officer: str, injury: LastingInjury | None) -> bool:
    """Whether advances have since taken what it lowered to the cap, so that its cure has nothing to add."""
    if not (injury and injury.lowers and run.mended(Mend.LEAGUE_RULES)):
        return False
    return at_best(run, injury.lowers, getattr(run.world.officer(officer).profile, injury.lowers))


def maim(run: Run, officer: str, injury: LastingInjury, *, house: bool = False) -> None:
    """At the floor it is recorded as one that lowers nothing, so its cure will give nothing back."""
    lowers = injury.lowers
    if lowers:
        digit, floor = getattr(run.world.officer(officer).profile, lowers), run.figure(f"floors.{lowers}")
        fight = lowers is Characteristic.FIGHT
        by_house = floor is not None and (digit <= floor if fight else digit >= floor)
        if by_house or (run.mended(Mend.LEAGUE_RULES) and (digit <= 0 if fight else digit >= HIGHEST_SCORE)):
            run.emit(officer, InjuryLasted(LastingInjury(injury.name), lowers, by_house, house))
            return
    run.emit(officer, InjuryLasted(injury, house=house))
