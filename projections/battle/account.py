"""A battle as its players have given it so far, for the next of them to add to."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from ledger.errors import UnknownName
from ledger.events import Event
from ledger.model.battle import Battle
from ledger.model.officer import InjuryResolved
from ledger.places import LAST
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.battle.lineup import Lineup
from projections.battle.slip_line import Cell, Holds, Slip
from projections.battle.slips import given_in
from projections.book.view import book_of
from projections.chronicle.highlights import events_of
from projections.replay.history import Cut, History, Moment
from projections.replay.points import Cutter, Point
from projections.warband.sheet import sheet_at


@frozen
class Account:
    battle: Battle
    lineup: Lineup
    """The sides as they went in, and the book as the aftermath left it."""
    given: Slip
    entries: Mapping[Cell, int]
    """The last entry that gave any of a cell."""
    settled: frozenset[str]
    """The officers whose injuries have their result."""
    known_at: int
    """The campaign's last entry."""
    shown: Slip
    """What was given when an earlier entry was the last, if one was named."""

    def of(self, *cell: str) -> tuple[Any, ...]:
        return self.given.get(cell, ())


def account(history: History, battle_id: str, shown_at: int | None = None) -> Account:
    now = history.now()
    if not (events := _events(now, battle_id)):
        raise UnknownName(battle_id, _("There is no battle called {name}.", name=quoted(battle_id)))
    battle, known_at = now.battle(battle_id), now.cut.known_at
    before = Moment(history, Cutter(history, None).cut(Point("before", battle.name)))
    after = Moment(history, Cut((events[-1].stamp.slot, LAST), known_at))
    sheets = tuple(sheet_at(before, side) for side in battle.warbands)
    fighting = {
        sheet.warband: [man.name for man in sheet.officers if man.id in (*side.fought, *side.benched)]
        for sheet, side in zip(sheets, battle.sides, strict=True)
    }
    given = slip_in(events)
    shown = given if shown_at else {}
    if shown_at and shown_at < known_at:
        shown = slip_in(_events(Moment(history, Cut(now.cut.at, shown_at)), battle_id))
    return Account(
        battle,
        Lineup(sheets, fighting, book_of(after.campaign).figures),
        given,
        {(*subject, line.key): event.stamp.number for line, subject, _value, event in given_in(events)},
        frozenset(event.originator_id for event in events if type(event.fact) is InjuryResolved),
        known_at,
        shown,
    )


def _events(moment: Moment, battle: str) -> list[Event]:
    return [event for event in events_of(moment) if event.stamp.battle == battle]


def slip_in(events: Sequence[Event]) -> Slip:
    slip: dict[Cell, tuple[Any, ...]] = {}
    for line, subject, value, _event in given_in(events):
        values = (*slip.get((*subject, line.key), ()), value)
        slip[*subject, line.key] = (sum(values),) if line.holds is Holds.NUMBER else values
    return slip
