"""Where in the story something belongs, going by the day on which it was played."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from itertools import chain, takewhile

from attrs import evolve, field, frozen

from ledger import clock
from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded
from ledger.model.league import PairingsPublished
from ledger.model.warband import WarbandFounded
from ledger.places import Slot, is_in_order
from ledger.text.language import _
from ledger.value import NOT_IN_JSON
from projections.replay.points import THE_END, Point
from projections.replay.story import Story

Sides = Collection[str] | None
"""The ids of the warbands concerned. None stands for any."""


@frozen
class EarlierPlace:
    as_of: str
    """The point to give."""
    turn: int
    battle: str | None
    """The first battle of these warbands that was played on a later day, if any was."""
    instead: tuple["EarlierPlace", ...] = ()
    """The other places that it may have, likelier first. The end is among them, unless this is the end."""
    by_its_day: bool = field(default=False, metadata=NOT_IN_JSON)
    """Its day alone puts it here, so this is where a script's battle goes."""

    @property
    def choices(self) -> tuple["EarlierPlace", ...]:
        return evolve(self, instead=()), *self.instead

    def chosen(self, as_of: str | None) -> "EarlierPlace | None":
        return next((each for each in self.choices if each.as_of == as_of), None)

    @property
    def label(self) -> str:
        if self.as_of == THE_END:
            return _("Turn {n}, after everything else", n=self.turn)
        if self.battle:
            return _("Turn {n}, before {battle}", n=self.turn, battle=self.battle)
        return _("Turn {n}, which has ended", n=self.turn)


@frozen
class _Turn:
    number: int
    marks: list[Event]
    """Its landmarks. The last is its end, if it has ended."""

    @property
    def end(self) -> Event | None:
        return next((each for each in self.marks[-1:] if type(each.fact) is TurnEnded), None)

    def battles_of(self, sides: Sides) -> list[Event]:
        return [each for each in self.marks if _is_battle_of(each, sides)]

    def games_left(self) -> list[tuple[str, ...]]:
        """Those that were published for it, and that no battle has answered."""
        return _unanswered(self.marks)

    def awaits(self, sides: Sides) -> bool:
        """Whether their game was published for it, and nobody typed it in time."""
        in_time = (e for e in self.marks if type(e.fact) is not BattleBegan or is_in_order(e.stamp.slot))
        return any(set(game) <= set(sides or ()) for game in _unanswered(in_time))


def played_earlier(story: Story, day: date, sides: Sides, *, game: bool = True) -> EarlierPlace | None:
    """The likeliest place for something of that day, or None if it can only go at the end.

    A `game` counts for one turn, so it may also belong to a turn that has ended. Anything else is in
    the wrong place only if one of its warbands has fought since.
    """
    since: list[_Turn] = []
    ended: list[_Turn] = []
    turns = _turns_backwards(story)
    for turn in turns:
        if turn.end and turn.end.stamp.day <= day:
            ended = [turn, *takewhile(lambda each: each.end and each.end.stamp.day == day, turns)]
            break
        since.insert(0, turn)
    ended = [
        each for each in ended if game and each.end and (each.end.stamp.day == day or each.awaits(sides))
    ]
    later = [(turn, mark) for turn in since for mark in turn.marks if _came_later(mark, day, sides)]
    if not ended and not later:
        return None
    founded = _foundings(story, sides)
    start = max((each.stamp.slot for each in founded), default=())
    later = [(turn, mark) for turn, mark in later if mark.stamp.slot > start]
    if not game and all(type(mark.fact) is TurnEnded for _turn, mark in later):
        return None
    too_early = any(each.stamp.day > day for each in founded)
    end = EarlierPlace(THE_END, since[-1].number, None)
    played = [_before(story, day, later, start, by_its_day=not too_early)] if later else []
    earlier = [
        EarlierPlace(str(Point("turn", each.number)), each.number, None)
        for each in ended
        if each.marks[-1].stamp.slot > start
    ]
    if too_early and not (played and played[0].battle):
        first, *others = end, *played, *earlier
    elif earlier and _is_under_way(since[0], ended[0], day, sides):
        first, *others = (*played, *earlier, end) if played else (end, *earlier)
    else:
        first, *others = *earlier, *played, end
    return evolve(first, instead=tuple(others)) if others else None


def games_overdue(story: Story) -> list[tuple[str, ...]]:
    """The sides of each game that was published for the last turn, and is not recorded."""
    return next((turn.games_left() for turn in _turns_backwards(story) if turn.end), [])


def turn_at(story: Story, slot: Slot) -> int:
    """The turn that an entry in this slot is in."""
    after = takewhile(lambda mark: mark.stamp.slot > slot, story.order.landmarks_backwards())
    return story.world.campaign.turn - sum(type(mark.fact) is TurnEnded for mark in after)


def _turns_backwards(story: Story) -> Iterator[_Turn]:
    turn = _Turn(story.world.campaign.turn, [])
    for mark in story.order.landmarks_backwards():
        if type(mark.fact) is TurnEnded:
            yield evolve(turn, marks=turn.marks[::-1])
            turn = _Turn(mark.fact.turn, [])
        turn.marks.append(mark)
    yield evolve(turn, marks=turn.marks[::-1])


def _is_battle_of(mark: Event, sides: Sides) -> bool:
    fought = mark.fact.sides if type(mark.fact) is BattleBegan else ()
    return any(sides is None or side.warband in sides for side in fought)


def _came_later(mark: Event, day: date, sides: Sides) -> bool:
    """A day that has not come yet is a typo, unless the entry's own has not come either."""
    is_typo = day <= clock.today() < mark.stamp.day
    return (
        mark.stamp.day > day and not is_typo and (type(mark.fact) is TurnEnded or _is_battle_of(mark, sides))
    )


def _unanswered(marks: Iterable[Event]) -> list[tuple[str, ...]]:
    published: tuple[tuple[str, ...], ...] = ()
    fought = []
    for mark in marks:
        if type(mark.fact) is PairingsPublished:
            published = mark.fact.games
        elif type(mark.fact) is BattleBegan:
            fought.append({side.warband for side in mark.fact.sides})
    return [game for game in published if len(game) > 1 and not any(set(game) <= each for each in fought)]


def _foundings(story: Story, sides: Sides) -> list[Event]:
    marks = story.order.landmarks() if sides else ()
    return [
        each for each in marks if type(each.fact) is WarbandFounded and each.originator_id in (sides or ())
    ]


def _is_under_way(turn: _Turn, last: _Turn, day: date, sides: Sides) -> bool:
    """Whether these sides have gone on from the turn that ended to the next."""
    if not sides:
        return False
    if any(each.stamp.day <= day for each in turn.battles_of(sides)):
        return True
    done = last.marks[-1].stamp.day < day or all(last.battles_of([side]) for side in sides)
    return done and turn.awaits(sides)


def _before(
    story: Story, day: date, later: list[tuple[_Turn, Event]], start: Slot, *, by_its_day: bool
) -> EarlierPlace:
    """The day itself names the place, unless entries typed without a date would put it too early."""
    turn, first = later[0]
    battle = next((mark.fact.name for _turn, mark in later if type(mark.fact) is BattleBegan), None)
    before = list(takewhile(lambda mark: mark is not first, story.order.landmarks()))
    cut = next(index for index, mark in enumerate(chain(before, [first])) if mark.stamp.day > day)
    passed = before[cut:]
    if all(e.stamp.day > day and e.stamp.slot > start and type(e.fact) is not TurnEnded for e in passed):
        point = Point("day", day)
    else:
        point = Point("turn", turn.number) if type(first.fact) is TurnEnded else Point("before", str(battle))
    return EarlierPlace(str(point), turn.number, battle, by_its_day=by_its_day)
