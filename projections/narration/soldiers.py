"""The soldiers' muster and orders in words."""

from ledger.events import Event
from ledger.model.tabletop import SoldiersMustered, SoldiersOrdered, Volley, Way
from ledger.text.language import N_, _
from projections.narration.narrator import Narrator, tells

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
