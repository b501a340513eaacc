"""Where in the story something belongs that was played on an earlier day."""

from collections.abc import Collection
from datetime import date

from attrs import frozen

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded
from projections.replay.story import Story


@frozen
class EarlierPlace:
    as_of: str
    """The point to give."""
    turn: int
    battle: str | None
    """The first battle that was played on a later day. None if only a turn has ended since."""


def played_earlier(story: Story, day: date, warbands: Collection[str] | None) -> EarlierPlace | None:
    """None unless a turn has ended since that day, or one of the warbands (with None, any) has fought."""
    today = date.today()
    if day >= today:
        return None
    if place := place_for(story, day, today):
        matters = place.turn < story.world.campaign.turn or place_for(story, day, today, warbands)
        return place if matters else None
    turn = None
    for event in story.events():
        if event.stamp.day <= day:
            turn = None
        elif type(event.fact) is TurnEnded:
            turn = turn or event.fact.turn
    return EarlierPlace(f"turn:{turn}", turn, None) if turn else None


def place_for(
    story: Story, day: date, today: date, warbands: Collection[str] | None = None
) -> EarlierPlace | None:
    """None unless one of the warbands, or with None any, has fought since that day.

    A battle that is dated after `today` is a typo, and does not count.
    """
    since_that_day: list[Event] = []
    """The landmarks after the last one that is of that day or an earlier one."""
    dated_in_order, turn = True, 1
    for event in story.order.landmarks():
        if event.stamp.day <= day:
            dated_in_order = dated_in_order and not since_that_day
            turn += sum(type(each.fact) is TurnEnded for each in (*since_that_day, event))
            since_that_day = []
            continue
        fact = event.fact
        sides = fact.sides if type(fact) is BattleBegan and event.stamp.day <= today else ()
        if any(warbands is None or side.warband in warbands for side in sides):
            return _place(story, day, event, since_that_day, dated_in_order, turn)
        since_that_day.append(event)
    return None


def _place(
    story: Story, day: date, battle: Event, before: list[Event], dated_in_order: bool, turn: int
) -> EarlierPlace:
    """The day itself serves unless entries that were typed without a date would put the cut too early."""
    name = story.world.name(battle.originator_id)
    first = next(story.order.landmarks())
    ended = [event.fact.turn for event in before if type(event.fact) is TurnEnded]
    if first.stamp.day > day and (not before or before[0] is first):  # Nothing is dated so early.
        return EarlierPlace(f"before:{name}", turn + len(ended), name)
    if dated_in_order:
        return EarlierPlace(day.isoformat(), turn, name)
    return EarlierPlace(f"turn:{turn}" if ended else f"before:{name}", turn, name)
