"""Which part of the history a message tells: the story as it was before, and as it is after.

A turn's message goes by when entries were typed, not by where they stand. So a late game is told when it
arrives, and the messages of consecutive turns leave out no game and tell none twice.
"""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

from attrs import frozen

from ledger.events import Event
from ledger.model.campaign import TurnEnded
from ledger.places import END, LAST, after_entry
from projections.chronicle.highlights import events_of
from projections.replay.history import Cut, History, Moment
from projections.replay.points import Cutter, Point
from projections.replay.story import Version
from projections.replay.twins import holder_of


@frozen
class Stretch:
    turn: int | None
    """None for a day."""
    day: date | None
    before: Sequence[Event]
    after: Sequence[Event]
    end: Moment
    purses: Callable[[str], tuple[Moment, Moment]]
    """For a warband, the moments between which its gold and Luck are compared."""
    is_latest: bool = False
    """Nothing has happened since, so what is still to come can be told."""
    corrected: tuple[int, ...] = ()
    """Entries that an earlier message covered, and that now say something else."""


class Arrivals:
    """What this copy held when each turn ended in it. A twin came with the first of its origins."""

    def __init__(self, history: History, events: Sequence[Event]) -> None:
        self.story = story = history.story
        self.origins: dict[int, list[int]] = {}
        for twin in story.same_as:
            holder = holder_of(story.same_as, twin)
            self.origins.setdefault(holder, [holder]).append(twin)
        self.ends = [Cut(END, 0)]
        """By turn. One whose end came in a merge is cut there, since the merge may have gone on beyond it."""
        for number in (event.stamp.number for event in events if type(event.fact) is TurnEnded):
            origins = self.origins.get(number, [number])
            cut = history.settled(Cut(END, max(min(origins), self.ends[-1].known_at)))
            if story.entry(min(origins)).merged_in and (ends := self._standing(origins, cut)):
                cut = Cut((ends[0].slot, LAST), cut.known_at)
            self.ends.append(cut)

    def by_the_end_of(self, turn: int, number: int) -> bool:
        """Whether it has stood at the end of this turn and of every later one."""
        origins = self.origins.get(number, [number])
        is_plain = not origins[1:] and len(self.story.versions(number)) == 1
        return all(self._standing(origins, end) for end in self.ends[turn : turn + 1 if is_plain else None])

    def _standing(self, origins: Sequence[int], cut: Cut) -> list[Version]:
        known = (
            [each for each in self.story.versions(n) if each.entry <= cut.known_at][-1:] for n in origins
        )
        return [each for last in known for each in last if each.steps and (each.slot, 0) <= cut.at]


def stretches(history: History, point: Point | None) -> list[Stretch]:
    """The first of them that holds any news is the one to tell, or else the last."""
    end = Moment(history, Cutter(history, None).cut(point))
    if point and isinstance(point.value, date):
        return [_day(history, point.value, end)]
    events = [event for event in events_of(history.now()) if event.stamp.number]
    arrivals = Arrivals(history, events)
    open_turn = len(arrivals.ends)
    if point and point.kind == "turn" and isinstance(turn := point.value, int):
        if turn == open_turn or (
            arrivals.ends[turn].known_at == history.head.entry and events[-1].stamp.place <= end.cut.at
        ):
            return [_latest(history, arrivals, events, turn)]
        return [_ended(history, arrivals, events, turn, end)]
    if end.cut.at >= after_entry(history.head.entry):
        return [_latest(history, arrivals, events, turn) for turn in (open_turn, open_turn - 1) if turn]
    turn, events = end.campaign.turn, [event for event in events if event.stamp.place <= end.cut.at]
    return [_ended(history, arrivals, events, each, end, cut_short=True) for each in (turn, turn - 1) if each]


def _latest(history: History, arrivals: Arrivals, events: Sequence[Event], turn: int) -> Stretch:
    """Against what the message before it said, so that a correction of the past is news."""
    then, now, story = Moment(history, arrivals.ends[turn - 1]), history.now(), history.story
    before = [event for event in events_of(then) if event.stamp.number]
    corrected = sorted(
        version.number
        for version in story.as_known(then.cut.known_at)
        for stands in story.versions(version.number)[-1:]
        if version is not stands
        and version.number not in story.same_as
        and version.number not in arrivals.origins
        and [step.command for step in version.steps] != [step.command for step in stands.steps]
    )
    return Stretch(turn, None, before, events, now, lambda _warband: (then, now), True, tuple(corrected))


def _ended(
    history: History,
    arrivals: Arrivals,
    events: Sequence[Event],
    turn: int,
    end: Moment,
    cut_short: bool = False,
) -> Stretch:
    """As it stands today."""

    def typed_by(n: int) -> list[Event]:
        return [event for event in events if arrivals.by_the_end_of(n, event.stamp.number)]

    start = Cutter(history, None).cut(Point("turn", turn - 1)) if turn > 1 else Cut(after_entry(0), 0)
    moments = Moment(history, start), end
    after = events if cut_short else typed_by(turn)
    return Stretch(turn, None, typed_by(turn - 1), after, end, lambda _warband: moments)


def _day(history: History, day: date, end: Moment) -> Stretch:
    def purses(warband: str) -> tuple[Moment, Moment]:
        cutter, eve = Cutter(history, warband), max(day, date.min + timedelta(1)) - timedelta(1)
        return Moment(history, cutter.cut(Point("day", eve))), Moment(history, cutter.cut(Point("day", day)))

    events = [event for event in events_of(history.now()) if event.stamp.number and event.stamp.day <= day]
    return Stretch(None, day, [event for event in events if event.stamp.day < day], events, end, purses)
