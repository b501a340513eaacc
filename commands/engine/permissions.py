"""Judging a player's command by the parties that it declares.

It is checked before the command runs, so that no refusal comes after a roll.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, assert_never

from attrs import frozen

from commands.engine.orders import Also, Order
from commands.engine.parties import (
    Anyone,
    Asked,
    AtTheTable,
    Author,
    Captor,
    Dealers,
    EitherSide,
    Newcomer,
    Owner,
    Parties,
    Referee,
    Sides,
    Spoils,
)
from commands.engine.run import PROCEDURES, Run
from commands.past.edits import Plan
from ledger.errors import NotAllowed, check_recorded
from ledger.model.dice import DieRolled, Thrower
from ledger.places import slot_number
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.book.house import departs
from projections.book.view import key_in_words, value_in_words
from projections.replay.story import Story
from projections.replay.world import World


@frozen
class Player:
    name: str
    warband: str | None = None
    """Its id. A player who has none, or a retired one, may found or import one."""


def refusal(player: Player) -> NotAllowed:
    return NotAllowed(
        _("{name} may record only for their own warband and its battles. Ask the referee.", name=player.name)
    )


def check_fields(player: Player, order: Order, today: World) -> None:
    """What can be told before the command has a place in the story."""
    parties, past = order.command.parties(), order.past
    only_undoes = order.command.do == "undo" and all(each.with_ == () for each in past.also)
    decides = past.also and not only_undoes
    if isinstance(parties, Referee) or order.common.override or decides or past.keep_all:
        raise NotAllowed(_("Only the referee may do that."))
    if isinstance(parties, Newcomer) and _still_plays(player, today):
        raise refusal(player)


def _still_plays(player: Player, today: World) -> bool:
    warband = today.get(player.warband) if player.warband else None
    return bool(warband and not warband.retired_in)


def check_undo(player: Player, story: Story, plan: Plan, also: Sequence[Also]) -> None:
    """A player may take back his own entries, unless the program rolled for one or it was corrected."""
    _check_own(player, story, plan.undoes, map(slot_number, plan.edits))
    for each in also:
        check_recorded(each.entry, story.head)
        _check_own(player, story, each.entry, [each.entry])


def _check_own(player: Player, story: Story, entry: int | None, rewritten: Iterable[int]) -> None:
    record = story.entry(entry) if entry else None
    versions = [version for number in rewritten for version in story.versions(number)]
    rolled = any(
        type(e.fact) is DieRolled and e.fact.source is not Thrower.TABLE
        for version in versions
        for e in version.events
    )
    # Undoing an earlier entry runs this one again, which makes a version but corrects nothing.
    # Nor does a merge that numbers a battle's name.
    corrected = any(
        [step.command for step in before.steps] != [step.command for step in after.steps]
        for before, after in pairwise(versions)
        if before.number != after.number or not story.entry(after.entry).is_merge
    )
    if not record or (record.restates and not record.late) or record.by != player.name or rolled or corrected:
        raise NotAllowed(
            _("A player can undo only their own entry, and not the program's dice. Ask the referee.")
        )


def check_book(before: dict[str, Any], after: dict[str, Any]) -> None:
    """A player may fill a blank from the base rulebook, and no more."""
    if before is after:
        return
    if any(after.get(key) != value for key, value in before.items()):
        raise NotAllowed(_("Only the referee may change a figure that the book already has."))
    for key in after:
        if key not in before and departs(key, after[key]):
            raise _departure(key, after[key])


def _departure(key: str, value: Any) -> NotAllowed:
    return NotAllowed(
        _(
            "Only the referee may depart from the supplement: {key} = {value}.",
            key=key_in_words(key),
            value=value_in_words(key, value),
        )
    )


def check_reach(player: Player, order: Order, run: Run) -> None:
    parties, own = order.command.parties(), player.warband
    if not isinstance(parties, Newcomer | Anyone) and not is_party(own, parties, run):
        raise refusal(player)
    for key, value in parties.figures if isinstance(parties, Owner) else ():
        if departs(key, value) and value != run.world.campaign.book.get(key):
            raise _departure(key, value)
    if isinstance(parties, Dealers) and own and _is_paid_for_nothing(own, parties, run):
        raise NotAllowed(
            _("A ransom is paid to the side that frees. Only the payer or the referee can record another."),
            path=("ransom",),
        )


def _is_paid_for_nothing(own: str, deal: Dealers, run: Run) -> bool:
    if not deal.payee or run.names.warband(deal.payee).id != own:
        return False
    sides = [run.names.warband(name).id for name in (deal.warband, deal.other)]
    frees_a_man = any(run.names.officer(name, sides).captor == own for name in deal.prisoners)
    return not (frees_a_man or (deal.frees_a_ship and own == sides[0]))


def is_party(own: str | None, parties: Parties, run: Run) -> bool:
    """Any command may name a battle, and then the player must be in it, whatever else is asked of him."""
    battle = run.common.battle
    if own is None or (battle and own not in run.names.battle(battle).warbands):
        return False
    match parties:
        case Owner(warband, officer):
            return _are_own(own, _owners(run, warband, officer), run)
        case EitherSide(warband, officer):
            owners = _owners(run, warband, officer)
            return _are_own(own, owners, run) or (bool(owners) and _fought(own, owners, run))
        case Spoils(rival, warband, officer):
            return _fought(own, _owners(run, warband, officer) | {run.names.warband(rival).id}, run)
        case Sides(warbands):
            sides = [run.names.warband(name).id for name in warbands]
            return own in sides if sides else _are_own(own, _owners(run), run)
        case AtTheTable(for_any_warband):
            return _are_own(own, _owners(run), run) or bool(battle and for_any_warband)
        case Captor(prisoner):  # If he is nobody's prisoner, the command will say so.
            return run.names.officer(prisoner, _owners(run)).captor in (own, None)
        case Dealers(warband, other, warband_may, other_may):
            if run.names.warband(warband).id == own:
                return warband_may
            return run.names.warband(other).id == own and other_may
        case Asked(question):
            return _may_answer(own, question, run)
        case Referee() | Author() | Anyone() | Newcomer():  # Having a warband makes nobody one of these.
            return False
        case _:
            assert_never(parties)


def _owners(run: Run, warband: str | None = None, officer: str | None = None) -> set[str]:
    """The ids of the warband and of the officer's, and of the one in the field that any command may carry."""
    named = {run.names.warband(name).id for name in (warband, run.common.warband) if name}
    return named | {run.names.officer(officer, named).warband} if officer else named


def _are_own(own: str, owners: set[str], run: Run) -> bool:
    """A command that names no warband or officer belongs to those in its battle."""
    return owners == {own} if owners else bool(run.common.battle)


def _fought(own: str, others: set[str], run: Run) -> bool:
    """Whether they all fought in the entry's battle: by default the player's latest, if it is of this turn.

    One that is named may be of a turn that has ended, if it is entered by halves, or is their latest and
    was left open. A late game needs no such leave: it is judged in the turn where it stands.
    """
    named = run.common.battle
    fought = (
        run.names.battle(named).id if named else run.world.get(own) and run.world.warband(own).last_battle
    )
    if not fought or not others <= set((battle := run.world.battle(fought)).warbands):
        return False
    this_turn = battle.turn == run.world.campaign.turn
    latest = all(run.world.warband(each).last_battle == fought for each in others)
    return (
        (this_turn or battle.by_halves or (latest and battle.ended_later))
        if named
        else (this_turn and latest)
    )


def _may_answer(own: str, question: str, run: Run) -> bool:
    for warband in run.world.warbands():
        if asked := warband.owed.get(fold(question)):
            shared = PROCEDURES[asked.procedure].either_side and asked.battle
            return warband.id == own or bool(shared and own in run.world.battle(asked.battle or "").warbands)
    return True  # There is no such question, and the command will say so.
