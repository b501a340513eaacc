"""The rules of a battle: who takes part, who may go out, and what a surrender brings."""

from collections.abc import Collection, Iterable
from typing import Annotated

from attrs import frozen

from commands.engine.fields import Name, ask, at_path, list_of
from commands.engine.names import NameTaken, numbered
from commands.engine.run import Run
from commands.rules.warband.luck import move_luck
from ledger.errors import InvalidInput, Refused
from ledger.model.battle import Battle, Side, Surrender
from ledger.model.holdings import Rapier
from ledger.model.officer import Officer
from ledger.model.vocabulary import Ability, Source, Status
from ledger.places import slot_number
from ledger.streams import BATTLE
from ledger.text.language import N_, _
from ledger.text.spelling import fold, quoted
from projections.warband.luck import ARISTOCRATS_BONUS, SURRENDER_LUCK
from projections.warband.readiness import holder_at_start


@frozen(kw_only=True)
class Yielding:
    by: Name = ask(N_("The warband that surrenders."))
    to: Name = ask(N_("The warband that accepts."))
    compensated: bool = ask(N_("Compensation was taken."), False)


Surrenders = Annotated[tuple[Yielding, ...], list_of(Yielding, or_one=True, longest=30)]


def sides_named(run: Run, names: tuple[str, ...], *, solo: bool = False) -> list[str]:
    warbands = [run.warband(name).id for name in names]
    if solo and len(warbands) != 1:
        raise InvalidInput(
            _("A solo game has one warband, which plays against the soldiers."), path=("solo",)
        )
    if not solo and not 2 <= len(set(warbands)) == len(warbands) <= 6:
        raise InvalidInput(_("A battle needs two to six different warbands."))
    return warbands


def check_is_side(run: Run, warband: str, warbands: Collection[str]) -> None:
    if warband not in warbands:
        raise Refused(_("{warband} is not a side in this battle.", warband=run.world.name(warband)))


def ended_battle(run: Run, name: str) -> Battle:
    """Makes the entry about it."""
    battle = run.names.battle(name)
    if not battle.ended:
        raise Refused(_("The battle {name} has no result yet.", name=quoted(battle.name)))
    run.about(battle.id, None, battle.id)
    return battle


def check_open(run: Run, battle: Battle, rule: str) -> None:
    if battle.ended:
        run.forbid(rule, _("The battle {name} is over.", name=quoted(battle.name)))


def check_battle_name_is_free(run: Run, name: str) -> None:
    for other in map(run.world.get, run.world.named.get((BATTLE, fold(name)), ())):
        if other and fold(other.name) == fold(name):
            worlds = (run.world, run.names.today or run.world)
            free = numbered(name, {key for world in worlds for kind, key in world.named if kind == BATTLE})
            message = _(
                "The battle in entry {n} is already called {name}. Choose another name, such as {free}.",
                n=slot_number(other.place[0]),
                name=quoted(name),
                free=quoted(free),
            )
            raise NameTaken(message, free)


def officers_of(run: Run, names: tuple[str, ...], warbands: list[str]) -> list[Officer]:
    officers: dict[str, Officer] = {}
    first = run.names.warband(run.common.warband).id if run.common.warband and names else None
    for officer in (run.officer(name, warbands, first) for name in names):
        if officer.warband not in warbands:
            raise Refused(_("{name} serves in none of this battle's warbands.", name=officer.name))
        if officer.id in officers:
            raise InvalidInput(_("{name} is listed twice.", name=officer.name))
        officers[officer.id] = officer
    return list(officers.values())


def forbid_going_out(run: Run, officer: Officer, why: str, out: list[Officer]) -> None:
    """`out` is the command's whole list, so that the refusal can point at his place in it."""
    message = _("{name} cannot go out in a game that he misses ({why}).", name=officer.name, why=why)
    with at_path("out", out.index(officer)):
        run.forbid("A9", message)


def line_up(run: Run, warband: str, listed: list[Officer], benched: list[Officer], stake: str | None) -> Side:
    """Fit officers take part unless they are benched. `listed` went out, as the man at `stake` may too."""
    out = [man for man in listed if man.id != stake]
    serving = run.world.serving(warband)
    for officer in serving:
        if officer in out and (officer.status is not Status.FIT or officer in benched):
            why = _("he sat it out") if officer.status is Status.FIT else officer.status.label
            forbid_going_out(run, officer, why, listed)
    fit = [officer for officer in serving if officer.status is Status.FIT]
    played = [*out, *played_anyway(run, (man for man in serving if man not in listed and man not in benched))]
    fought = tuple(man.id for man in serving if man in played or (man in fit and man not in benched))
    items = run.world.warband(warband).items.values()
    return Side(
        warband,
        fought=fought,
        benched=tuple(man.id for man in fit if man in benched and man not in out),
        unavailable=tuple(man.id for man in serving if man.captor or man.misses),
        rapiers=tuple(item for item in items if item.name == Rapier.SUPERIOR and item.holder in fought),
    )


def surrenders_in(run: Run, battle: Battle, yielded: tuple[Yielding, ...]) -> tuple[Surrender, ...]:
    surrenders = tuple(
        Surrender(run.names.warband(each.by).id, run.names.warband(each.to).id, each.compensated)
        for each in yielded
    )
    pairs = {(surrender.by, surrender.to) for surrender in surrenders}
    if len(pairs) < len(surrenders):
        raise InvalidInput(_("The same surrender is listed twice."))
    if any(by == to or (to, by) in pairs or not {by, to} <= set(battle.warbands) for by, to in pairs):
        raise InvalidInput(_("A surrender goes one way, between two different warbands of this battle."))
    return surrenders


def new_surrenders(run: Run, battle: Battle, yielded: tuple[Yielding, ...]) -> tuple[Surrender, ...]:
    """One that the battle has already counts once."""
    new = [each for each in surrenders_in(run, battle, yielded) if each not in battle.surrenders]
    for each in new:
        if any({each.by, each.to} == {old.by, old.to} for old in battle.surrenders):
            message = _(
                "Another surrender between {first} and {second} is recorded. If it is wrong, dispute it.",
                first=run.world.name(each.by),
                second=run.world.name(each.to),
            )
            raise Refused(message)
    return tuple(new)


def check_draw(battle: Battle, winners: Collection[str], surrenders: Iterable[Surrender]) -> None:
    """A draw is between those who were still fighting at the end."""
    if winners:
        raise InvalidInput(_("A drawn game has no winner. Give the one or the other."), path=("draw",))
    beaten = {each.by for each in surrenders}
    if beaten and len(battle.sides) - len(beaten) < 2:
        message = _("A game is not drawn if a surrender leaves only one side on the table.")
        raise InvalidInput(message, path=("draw",))


def accept_surrender(run: Run, battle: Battle, surrender: Surrender) -> None:
    """1 Luck, and 1 more for an Aristocrat who was neither wounded nor a captive when the game began."""
    move_luck(run, surrender.to, SURRENDER_LUCK, "surrender", Source.SUPPLEMENT, subject=surrender.by)
    aristocrat = holder_at_start(run.world, battle, surrender.to, Ability.ARISTOCRAT)
    if aristocrat and not any(aristocrat.id in side.unavailable for side in battle.sides):
        move_luck(
            run, surrender.to, ARISTOCRATS_BONUS, "surrender-bonus", Source.SUPPLEMENT, subject=surrender.by
        )


def played_anyway(run: Run, men: Iterable[Officer]) -> list[Officer]:
    """Those of `men` who are not fit, and stay on the table by a waiver. They serve no missed game there.

    A battle lists every fit man unasked, so that alone does not show that he played.
    """
    kept = []
    for man in men:
        if man.status is Status.FIT:
            continue
        label, before = f"played/{man.id}", run.precedent
        witness = before.saw_him_play(man.id)
        if not (witness or (before.step and label in before.step.names)):
            continue
        message = _(
            "{name} would now miss this game ({why}), but the record shows that he played in it. "
            "If it is kept, he played, and still has any game to miss.",
            name=man.name,
            why=man.status.label,
        )
        if witness:
            message += " " + _("See entry {n}.", n=witness)
        run.forbid("A9", message)
        run.names.bound[label] = man.id
        kept.append(man)
    return kept
