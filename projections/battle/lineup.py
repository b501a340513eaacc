"""Who could take the table, and under which book: today, or where a late game would stand."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import frozen

from ledger.model.vocabulary import Status
from projections.book.view import book_of
from projections.replay.history import History, Moment
from projections.replay.points import Point, late_cut
from projections.warband.sheet import Sheet, sheet_at


@frozen
class Lineup:
    sheets: tuple[Sheet, ...]
    """Of the warbands that played then."""
    fighting: Mapping[str, Collection[str]]
    """The names of the officers who could fight, by the name of their warband."""
    book: Mapping[str, Any]


def lineup(history: History, as_of: str) -> Lineup:
    """At the very cut where an entry with that `as_of` is decided."""
    point = Point.read(as_of)
    then = Moment(history, late_cut(history, point))
    playing = [warband.id for warband in then.warbands() if not warband.retired_in]
    sheets = tuple(sheet_at(then, warband, point) for warband in playing)
    return Lineup(sheets, fit_officers(sheets), book_of(then.campaign).figures)


def fit_officers(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    return {side.warband: [man.name for man in side.officers if man.status is Status.FIT] for side in sheets}
