"""A battle as its players have given it so far, for the next of them to add to."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from ledger.errors import UnknownName
from ledger.events import Event
from ledger.model.battle import Battle, BattleBegan, BattleEnded, SideAdded
from ledger.model.dice import DieRolled, RollDeclined
from ledger.model.gear import SailorsChanged
from ledger.model.officer import InjuryResolved, OfficerCaptured, XpGained
from ledger.model.roster import InjuryLasted
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.places import LAST
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.battle.lineup import Lineup
from projections.book.view import book_of
from projections.chronicle.highlights import events_of
from projections.replay.history import Cut, History, Moment
from projections.replay.points import Cutter
from projections.warband.sheet import sheet_at

SUMMED = ("loot", "xp", "gain", "spend", "lose", "sailors", "paid")
DECLINED = "decline"
DRAW, SOLDIERS = "draw", "soldiers"
"""These stand in place of a winner."""


@frozen
class Given:
    values: tuple[Any, ...]
    """Several only for two dice, several winners or several surrenders."""
    entry: int
    """The last entry that gave any of it."""


@frozen
class Account:
    battle: Battle
    lineup: Lineup
    """The sides as they went in, and the book as the aftermath left it."""
    given: Mapping[tuple[str, str], Given]
    """By the id of an officer, a warband or the battle, and what was given for it, such as "xp".

    A compensation's subject is the payer's id and the payee's, with a dot between them.
    """

    def of(self, subject: str, what: str) -> tuple[Any, ...]:
        return given.values if (given := self.given.get((subject, what))) else ()


def account(history: History, battle_id: str) -> Account:
    now = history.now()
    events = [event for event in events_of(now) if event.stamp.battle == battle_id]
    if not events:
        raise UnknownName(battle_id, _("There is no battle called {name}.", name=quoted(battle_id)))
    battle = now.battle(battle_id)
    before = Moment(history, Cutter(history, None).cut(f"before:{battle.name}"))
    after = Moment(history, Cut((events[-1].stamp.slot, LAST), now.cut.known_at))
    sheets = tuple(sheet_at(before, side) for side in battle.warbands)
    fighting = {
        sheet.warband: [man.name for man in sheet.officers if man.id in (*side.fought, *side.benched)]
        for sheet, side in zip(sheets, battle.sides, strict=True)
    }
    given: dict[tuple[str, str], Given] = {}
    for event in events:
        for subject, what, value in _given_in(event):
            values = (*given[subject, what].values, value) if (subject, what) in given else (value,)
            given[subject, what] = Given((sum(values),) if what in SUMMED else values, event.stamp.number)
    return Account(battle, Lineup(sheets, fighting, book_of(after.campaign).figures), given)


def _given_in(event: Event) -> Iterator[tuple[str, str, Any]]:
    subject = event.originator_id
    match event.fact:
        case BattleBegan(sides=sides):
            yield subject, "began", True
            yield from ((man, "part", "benched") for side in sides for man in side.benched)
        case BattleEnded() | SideAdded() as result:
            yield from ((man, "part", "out") for man in result.out)
            yield from ((man, "part", "benched") for man in getattr(result, "benched", ()))
            yield from ((subject, "winner", winner) for winner in result.winners)
            yield from ((subject, "surrender", each) for each in result.surrenders)
            if result.draw:
                yield subject, "winner", DRAW
            if type(result) is BattleEnded and result.soldiers_won:
                yield subject, "winner", SOLDIERS
        case GoldMoved(cause="compensation-paid", change=change, subject=payee):
            yield f"{subject}.{payee}", "paid", -change
        case fact:
            yield from ((subject, what, value) for what, value in _figures(fact).items() if value is not None)


def _figures(fact: object) -> dict[str, Any]:
    match fact:
        case GoldMoved(cause="loot", change=gold):
            return {"loot": gold}
        case LuckMoved(cause="gain" | "spend" | "lose" as way):  # As typed: before doubling, floor and cap.
            return {way: (abs(fact.change) + abs(fact.shortfall)) // (2 if fact.doubled_by else 1)}
        case SailorsChanged(change=change) if change < 0:
            return {"sailors": -change}
        case XpGained(gain=gain):
            return {"xp": gain or None}
        case OfficerCaptured(captor=captor):
            return {"captor": captor}
        case DieRolled(purpose=purpose, face=face, carried=False):
            return {purpose.value: face}
        case RollDeclined(purpose=purpose):
            return {purpose.value: DECLINED}
        case InjuryResolved(outcome=outcome, misses=misses):
            return {"settled": True, "outcome": outcome and outcome.value, "misses": misses}
        case InjuryLasted(injury=injury):
            return {"lasting": injury.name, "lowers": injury.lowers and injury.lowers.value}
    return {}
