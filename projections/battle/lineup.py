"""Who could take the table, and under which book: today, or where a late game would stand."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from attrs import frozen

from ledger.model.campaign import TurnEnded
from projections.battle.briefing import side_briefing
from projections.book.view import book_of
from projections.replay.history import History, Moment
from projections.replay.lateness import place_for
from projections.replay.points import Cutter
from projections.replay.story import Story
from projections.warband.sheet import Sheet, sheet_at


@frozen
class PlayedEarlier:
    as_of: str
    turn: int
    battle: str | None
    """The first battle of a later day. None if only a turn has ended since."""


@frozen
class Lineup:
    sheets: tuple[Sheet, ...]
    """Of the warbands that played then."""
    fighting: Mapping[str, Collection[str]]
    """The names of the officers who could fight, by the name of their warband."""
    book: Mapping[str, Any]


def played_earlier(story: Story, day: date, warbands: Collection[str] | None) -> PlayedEarlier | None:
    """None unless a turn has ended since that day, or one of the warbands (with None, any) has fought."""
    today = date.today()
    if day >= today:
        return None
    if place := place_for(story, day, today):
        matters = place.turn < story.world.campaign.turn or place_for(story, day, today, warbands)
        return PlayedEarlier(place.as_of, place.turn, place.battle) if matters else None
    turn = None
    for event in story.events():
        if event.stamp.day <= day:
            turn = None
        elif type(event.fact) is TurnEnded:
            turn = turn or event.fact.turn
    return PlayedEarlier(f"turn:{turn}", turn, None) if turn else None


def lineup(history: History, as_of: str) -> Lineup:
    """At the very cut where an entry with that `as_of` is decided."""
    then = Moment(history, Cutter(history, None, before_turn_ends=True).cut(as_of))
    playing = [warband.id for warband in then.warbands() if not warband.retired_in]
    sides = [side_briefing(then, warband, None, None) for warband in playing]
    return Lineup(
        tuple(sheet_at(then, warband) for warband in playing),
        {side.warband: side.fighting for side in sides},
        book_of(then.campaign).figures,
    )
