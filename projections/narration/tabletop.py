"""The table helpers' results in words."""

from ledger.events import Event
from ledger.model.tabletop import (
    GrenadeMissed,
    MeleeFought,
    RapierPenalty,
    RepairTried,
    SaveTried,
    Scatter,
    WindRolled,
)
from ledger.text.language import N_, _
from projections.narration.narrator import Narrator, tells

WIND_TABLE = {
    1: N_("two more dice"),
    2: N_("a step left"),
    3: N_("a step right"),
    4: N_("strength -1"),
    5: N_("strength +1"),
    6: N_("no change"),
}


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))


@tells(GrenadeMissed)
def grenade_missed(fact: GrenadeMissed, event: Event, narrator: Narrator) -> list[str]:
    if (scatter := fact.scatter) is None:
        return [_("A misfire does not scatter (R1); your book says what it does.")]
    direction = scatter.direction or _(
        "{hour} o'clock, with 12 straight on from the thrower", hour=scatter.hour
    )
    landing = _(
        "The grenade lands {n}\" from the edge of the target's base (R3). Direction: {direction}.",
        n=scatter.inches,
        direction=direction,
    )
    return [landing, *_blast(scatter)]


def _blast(scatter: Scatter) -> list[str]:
    lines = [_('The blast takes friend and foe within 1" of that point, but never the declared target (R4).')]
    if scatter.caught:
        lines.append(_("Caught: {names}.", names=", ".join(scatter.caught)))
    if scatter.clear:
        lines.append(_("Not caught: {names}.", names=", ".join(scatter.clear)))
    return lines


@tells(MeleeFought)
def melee_fought(fact: MeleeFought, event: Event, narrator: Narrator) -> list[str]:
    lines = [_("He is surrounded: -1 to melee (R5).") if fact.surrounded else _("He is not surrounded (R5).")]
    if fact.rapier is RapierPenalty.MELEE:
        lines.append(_("His rapier gives -1 to melee this turn (R7)."))
    if fact.rapier is RapierPenalty.PENETRATION:
        lines.append(_("His rapier gives -1 to penetration this turn (R7)."))
    if fact.outcome:
        totals = _("Final totals: {totals} against {enemy}.", totals=_listed(fact.totals), enemy=fact.against)
        lines.append(f"{totals} {fact.outcome.label}")
    if len(fact.penetration) > 1:
        lines.append(_("A Fencer with a rapier who wins on both dice rolls penetration twice (R8)."))
    if fact.swept:
        lines.append(_("Sweeping Blow rules out the second penetration roll (R8)."))
    if fact.penetration:
        lines.append(
            _("Penetration, before your book's modifiers: {rolls}.", rolls=_listed(fact.penetration))
        )
    return lines


@tells(SaveTried)
def save_tried(fact: SaveTried, event: Event, narrator: Narrator) -> str:
    if fact.saved:
        return _("The Zealot makes his 6+ save, and the damage is cancelled.")
    return _("The Zealot fails his 6+ save with a {face}, and the damage stands.", face=fact.face)


@tells(RepairTried)
def repair_tried(fact: RepairTried, event: Event, narrator: Narrator) -> str:
    if fact.bonus:
        return _("The repair roll is {n}, with +1 for a Carpenter who is the boatswain.", n=fact.result)
    return _("The repair roll is {n}. Only a Carpenter who is the boatswain adds 1.", n=fact.result)


@tells(WindRolled)
def wind_rolled(fact: WindRolled, event: Event, narrator: Narrator) -> list[str]:
    wind = fact.wind
    turning = (
        _("Every ship's maximum turn is {n} degrees less (R11).", n=wind.turning_penalty)
        if wind.turning_penalty
        else _("Ships turn without penalty (R11).")
    )
    state = _("Wind: {direction}, strength {n}.", direction=wind.direction.label, n=wind.strength)
    return [*_check(fact), f"{state} {turning}", _("Next check: the start of turn {n}.", n=wind.next_check)]


def _check(fact: WindRolled) -> list[str]:
    if fact.turn is None:
        return [_("The opening die sets the first wind check (R12).")]
    if not fact.table:
        return [_("Game turn {n}: the wind holds, and the same die sets the next check (R13).", n=fact.turn)]
    results = "; ".join(f"{face} - {_(WIND_TABLE[face])}" for face in fact.table)
    lines = [_("Game turn {n}: a 1 leads to the wind table (R14): {results}.", n=fact.turn, results=results)]
    if fact.cancelled and len(fact.table) > 1:
        lines.append(_("The 6 cancels every other result."))
    return lines
