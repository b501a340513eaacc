"""The table helpers' results in words."""

from ledger.events import Event
from ledger.model.tabletop import (
    GrenadeMissed,
    MeleeFought,
    RapierPenalty,
    RepairTried,
    SaveTried,
    Scatter,
    SoldiersMustered,
    SoldiersOrdered,
    Volley,
    Way,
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


CHARGES = {
    Way.WALK: N_("Swordsmen walk toward {name}, the nearest intruder, and engage if they can (R25)."),
    Way.CLIMB: N_("Swordsmen climb toward {name}, having no other way, and engage if they can (R25, R26)."),
    Way.JUMP: N_("Swordsmen move toward {name}, but stop short of any drop or gap (R25, R26)."),
}


@tells(SoldiersMustered)
def soldiers_mustered(fact: SoldiersMustered, event: Event, narrator: Narrator) -> list[str]:
    lines = [
        _(
            "Soldiers: {n}, each {profile} and otherwise like a sailor. "
            "Muskets: {muskets}. Blades: {blades}.",
            n=fact.number,
            profile=fact.profile,
            muskets=fact.muskets,
            blades=fact.blades,
        ),
        _(
            'They are placed last, within 6" of the objective, one each in turn and musketeers first. '
            "Player 1 is whoever deployed first (R19)."
        ),
    ]
    lines += [
        _("Player {n}: muskets {muskets}, blades {blades}.", n=s.player, muskets=s.muskets, blades=s.blades)
        for s in fact.shares
    ]
    if fact.odd_placer:
        arm = fact.odd_arm.label if fact.odd_arm else _("musket or blade, as he chooses")
        lines.append(
            _("Player {n} also places the odd one, last: {arm} (R17, A32).", n=fact.odd_placer, arm=arm)
        )
    return lines


@tells(SoldiersOrdered)
def soldiers_ordered(fact: SoldiersOrdered, event: Event, narrator: Narrator) -> list[str]:
    lines = _volley(fact.volley) if fact.volley else [_("No musketeer has a shot (R21, R22).")]
    if fact.reloading:
        lines.append(_("Musketeers who now reload: {n} (R24).", n=fact.reloading))
    if fact.left_unloaded:
        lines.append(_("Musketeers who fired and reload next turn: {n}.", n=fact.left_unloaded))
    if fact.charge:
        return [*lines, _(CHARGES[fact.charge.way], name=fact.charge.target)]
    return [*lines, _('No enemy is given within 6" of the objective, so swordsmen do nothing (R20, R25).')]


def _volley(volley: Volley) -> list[str]:
    cover = _("cover {n}+", n=volley.cover) if volley.cover else _("no cover")
    why = (
        _("He is prone, but there is no other target (R22).")
        if volley.prone
        else _("Short range comes first, then the weakest cover, then the nearest man (R21).")
    )
    aim = _(
        "Musketeers shoot at {name}: {range}, {cover}.",
        name=volley.target,
        range=volley.range.label,
        cover=cover,
    )
    return [f"{aim} {why}", _("Shots: {n}. Their results apply once all have fired (R23).", n=volley.shots)]
