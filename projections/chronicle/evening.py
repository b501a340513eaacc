"""Which events make up the last evening."""

from collections.abc import Sequence
from datetime import date

from attrs import frozen

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.places import is_in_order
from projections.replay.story import Story


@frozen
class Evening:
    day: date | None
    events: Sequence[Event]
    since: int
    """The first entry that was typed for it."""


def last_evening(story: Story, events: Sequence[Event], today: date) -> Evening:
    """The day of the latest battle, from the start of that day, and what has been typed late since."""
    if not events:
        return Evening(None, (), 0)
    typed = _days_typed(story, today)

    def day_of(index: int) -> date:
        """Nothing is played after it is typed: such a date is a typo, or comes from a wrong clock."""
        return min(events[index].stamp.day, typed[events[index].stamp.number])

    battles = [index for index, event in enumerate(events) if type(event.fact) is BattleBegan]
    believed = [index for index in battles if day_of(index) == events[index].stamp.day]
    start = max([*believed, *battles[-1:]], key=day_of, default=len(events) - 1)
    day = day_of(start)
    while start and day_of(start - 1) == day:
        start -= 1
    since = min(_placed_by(story, event) for event in events[start:])
    late = [
        event
        for event in events[:start]
        if story.entry(number := event.stamp.number).late and (number >= since or typed[number] == day)
    ]
    return Evening(day, [*late, *events[start:]], since)


def _days_typed(story: Story, today: date) -> dict[int, date]:
    """An entry whose clock was ahead of today counts as typed with the next one."""
    days, following = {}, today
    for number in reversed(story.entries):
        day = story.entry(number).recorded.date()
        days[number] = following = day if day <= today else following
    return days


def _placed_by(story: Story, event: Event) -> int:
    """The entry that put the event where it stands: its own, or a move."""
    stamp = event.stamp
    if is_in_order(stamp.slot):
        return stamp.number
    return next(version.entry for version in story.versions(stamp.number) if version.slot == stamp.slot)
