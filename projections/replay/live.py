"""Live read models: what a running process knows about today, brought up to date by each new entry.

A `Fold` is an index over all entries, and takes in only those that are new. A kept view is a small answer,
such as a sheet, that is made again only when something that it read has changed. Both lie in
`History.live`, which is emptied when history is restated. A past moment is always read afresh.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

from ledger.events import Event
from ledger.places import END
from ledger.text.language import current_language
from projections.replay.history import Moment
from projections.replay.world import Reader

T = TypeVar("T")
R = TypeVar("R", bound=Reader)
MOST_KEPT = 5_000


class Fold:
    """Its readers must not change it, nor hold it beyond one call of `Campaign`."""

    known_at = 0

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        """One entry with its events that count, in story order. Corrections come last, with none."""
        raise NotImplementedError


F = TypeVar("F", bound=Fold)


def folded(moment: Moment, kind: type[F]) -> F:
    history = moment.history
    story, fold = history.story, history.live.pop(kind, None) if _is_today(moment) else None
    if fold is None:
        fold = kind()
        for number, events in entries_of(moment):
            fold.take(moment, number, events)
    else:
        for number in range(fold.known_at + 1, story.head + 1):
            fold.take(moment, number, story.versions(number)[-1].events)
    fold.known_at = moment.cut.known_at
    if _is_today(moment):  # Put back only now, so that an error leaves no half-folded entry.
        history.live[kind] = fold
    return cast("F", fold)


def entries_of(moment: Moment) -> Iterator[tuple[int, Sequence[Event]]]:
    """What a fold takes in from the start."""
    story, at, known_at = moment.history.story, moment.cut.at, moment.cut.known_at
    for version in sorted(story.as_known(known_at), key=lambda each: each.slot):
        events = version.events if at == END else [each for each in version.events if each.stamp.place <= at]
        yield version.number, events
    yield from ((number, ()) for number in range(1, known_at + 1) if number not in story.slot_of)


class _Watched(Moment):
    """Notes the streams that a view reads. Asking for a name or an owner does not count as reading."""

    def __init__(self, moment: Moment) -> None:
        self.history, self.cut, self._moment = moment.history, moment.cut, moment
        self.streams: set[str] = set()

    def events(self, stream: str) -> list[Event]:
        self.streams.add(stream)
        return self._moment.events(stream)

    def get(self, stream: str) -> Any:
        self.streams.add(stream)
        return self._moment.get(stream)

    def name(self, stream: str) -> str:
        """Renaming is rare, so it ends every kept view."""
        return self._moment.name(stream)

    def owner(self, stream: str) -> str | None:
        """An officer never changes warbands."""
        return self._moment.owner(stream)


def kept(moment: R, key: Hashable, read: Callable[[R], T], version: Hashable = None) -> T:
    """`read(moment)`, which must be immutable.

    It may read through the moment that it is given, and whatever only restating can change. Anything else
    that it depends on goes in `version`.
    """
    if not isinstance(moment, Moment) or isinstance(moment, _Watched):
        return read(moment)
    if not (moment.history.has_story and _is_today(moment)):
        return read(moment)
    story, views = moment.history.story, moment.history.live.setdefault(kept, {})
    key, version = (key, current_language()), (version, story.world.renamings)
    if held := views.get(key):
        view, then, lengths = held
        if then == version and lengths.items() <= story.lengths.items():
            return cast("T", view)
    elif len(views) >= MOST_KEPT:
        views.clear()
    watched = _Watched(moment)
    view = read(cast("R", watched))
    views[key] = view, version, {stream: story.lengths.get(stream) for stream in watched.streams}
    return view


def until_the_next_entry(moment: Moment, read: Callable[[Moment], T]) -> T:
    """For a view of the whole campaign, which any entry changes. It may be made of kept views."""
    return kept(moment, read, lambda _watched: read(moment), moment.cut.known_at)


def _is_today(moment: Moment) -> bool:
    return moment.cut.at == END and moment.cut.known_at == moment.history.head.entry
