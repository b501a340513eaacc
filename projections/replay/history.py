"""A checked ledger as a reader sees it. Only the streams that a question needs are decoded."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from attrs import evolve

from ledger.entries import EntryRecorded
from ledger.events import Event, effective, replay
from ledger.model.battle import BattleBegan
from ledger.model.campaign import CampaignOpened
from ledger.places import END, Place, after_entry
from ledger.storage.application import Ledger
from ledger.storage.replayed import Replayed
from ledger.storage.seals import Checkpoint, Head
from ledger.streams import CAMPAIGN, OFFICER, WARBAND, kind_of
from ledger.value import frozen_value
from projections.replay.story import Story
from projections.replay.world import Reader


class StreamStates:
    """The corrected view. It is also the view as known at any entry from `last_restated` on."""

    def __init__(self, recorded: Sequence[Event]) -> None:
        self.last_restated = max(
            (e.stamp.entry for e in recorded if e.stamp.entry != e.stamp.slot[0]), default=0
        )
        self._events = effective(recorded)
        self._places = [event.stamp.place for event in self._events]
        self._states: list[Any] = [None]

    def follow(self, event: Event) -> bool:
        """Takes in a new event, unless it belongs before the end of the story."""
        if at_the_end := event.stamp.slot == (event.stamp.entry, 0):
            self._events.append(event)
            self._places.append(event.stamp.place)
        return at_the_end

    def events(self, at: Place) -> list[Event]:
        return self._events[: bisect_right(self._places, at)]

    def aggregate(self, at: Place) -> Any:
        count, states = bisect_right(self._places, at), self._states
        for event in self._events[len(states) - 1 : count]:
            states.append(event.fact.evolve(states[-1], event))
        return states[count]


class History:
    def __init__(self, ledger: Ledger, head: Head) -> None:
        self.ledger = ledger
        self.head = head
        self._streams: dict[str, list[Event]] = {}
        self._story: Story | None = None
        self._states: dict[str, StreamStates] = {}
        self.live: dict[object, Any] = {}
        """For `projections.replay.live`."""

    @property
    def has_story(self) -> bool:
        return self._story is not None

    @property
    def story(self) -> Story:
        return self._story or self.load_story()

    def load_story(self, decoded: Sequence[Event] = ()) -> Story:
        """`decoded` are all the ledger's events, if the caller has them already."""
        if self._story is None:
            events = decoded or self.ledger.between(-1, self.head.entry)
            self._story, self._streams = Story(), {}
            self._story.extend(events)
            self._file(events)
        return self._story

    def stream(self, stream: str) -> list[Event]:
        """Every event of the stream up to the checked head, retracted ones included."""
        if self._story is None and stream not in self._streams:
            self._streams[stream] = self._checked(self.ledger.stream(stream))
        return self._streams.get(stream, [])

    def replay(self, stream: str, cut: "Cut") -> Replayed:
        """The stream at the cut: from the ledger's repository, unless its events are already in memory."""
        if self._story is not None or stream in self._streams:
            return Replayed.of(self.stream(stream), cut.at, cut.known_at)
        replayed = self.ledger.replay(stream, cut.at, cut.known_at)
        self._streams[stream] = self._checked(replayed.recorded)
        return replayed

    def events(self, stream: str, cut: "Cut", replayed: Callable[[str], Replayed]) -> list[Event]:
        """The stream's events that count at the cut. `replayed` is asked if no kept state has them."""
        if states := self._states_of(stream, cut):
            return states.events(min(cut.at, after_entry(cut.known_at)))
        return replayed(stream).events

    def aggregate(self, stream: str, cut: "Cut", replayed: Callable[[str], Replayed]) -> Any:
        if self._story is not None and cut.at == END and cut.known_at == self.head.entry:
            return self._story.world.get(stream)
        if states := self._states_of(stream, cut):
            return states.aggregate(min(cut.at, after_entry(cut.known_at)))
        return replayed(stream).aggregate

    def _states_of(self, stream: str, cut: "Cut") -> StreamStates | None:
        """Kept only once the whole story is in memory: a single sheet would gain nothing by it."""
        if self._story is None:
            return None
        if stream not in self._states:
            self._states[stream] = StreamStates(self.stream(stream))
        states = self._states[stream]
        return states if states.last_restated <= cut.known_at else None

    def battles(self) -> list[Event]:
        """The first event of every version of every battle, in the order recorded."""
        if self._story is None:
            return self.ledger.between(-1, self.head.entry, BattleBegan)
        streams = (events for events in self._streams.values() if type(events[0].fact) is BattleBegan)
        began = [event for events in streams for event in events if type(event.fact) is BattleBegan]
        return sorted(began, key=lambda event: event.stamp.entry)

    def catch_up(self, head: Head) -> None:
        """Follows a file that has grown to `head`, through the ledger's notification log."""
        if self._story is None:
            self._streams = {}
        else:
            events = self.ledger.between(self.head.entry, head.entry)
            self._story.extend(events)
            self._file(events)
        self.head = head

    def append(self, events: Sequence[Event], story: Story) -> None:
        """Stores the entries that were drafted on `story`, a fork of this history's own."""
        self.head = self.ledger.append(events, self.head)
        self._story = story
        self._file(events)

    def with_draft(self, events: Sequence[Event], story: Story) -> "History":
        """For looking up points among entries that are not stored yet. It has no seals for them."""
        if not events:
            return self
        drafted = History(self.ledger, evolve(self.head, entry=story.head))
        drafted._story, drafted._streams = story, self._streams.copy()
        for stream in {event.originator_id for event in events}:
            drafted._streams[stream] = self._streams.get(stream, []).copy()
        drafted._file(events)
        return drafted

    def as_it_stood(self, entry: int) -> "History":
        """As a copy that was made after that entry would read."""
        old = History(self.ledger, self.ledger.head_at(entry))
        old._story = self.story.as_it_stood(entry)
        for stream, events in self._streams.items():
            if known := events if events[-1].stamp.entry <= entry else old._checked(events):
                old._streams[stream] = known
        old._story.lengths = {stream: len(events) for stream, events in old._streams.items()}
        return old

    def checkpoint(self, entry: int | None = None) -> Checkpoint:
        opened = self.stream(CAMPAIGN)[0].fact
        assert isinstance(opened, CampaignOpened)
        head = self.head if entry in (None, self.head.entry) else self.ledger.head_at(entry or 0)
        return Checkpoint.of(opened.id, head)

    def settled(self, cut: "Cut") -> "Cut":
        """A merge is one moment: whoever knows one of its entries knows them all."""
        if not 0 < (known := cut.known_at) < self.head.entry:
            return cut
        first = self._story.entries[known] if self._story else self.ledger.between(known - 1, known)[0]
        closing = getattr(first.fact, "merged_in", None)
        return Cut(cut.at, closing) if closing else cut

    def now(self) -> "Moment":
        return Moment(self, Cut(END, self.head.entry))

    def _checked(self, events: list[Event]) -> list[Event]:
        return [event for event in events if event.stamp.entry <= self.head.entry]

    def _file(self, events: Sequence[Event]) -> None:
        for event in events:
            self._streams.setdefault(event.originator_id, []).append(event)
            if type(event.fact) is EntryRecorded and event.fact.restates:
                self.live.clear()
            if (states := self._states.get(event.originator_id)) and not states.follow(event):
                del self._states[event.originator_id]


@frozen_value
class Cut:
    """Nothing after `at` counts, and nothing recorded after entry `known_at` is known."""

    at: Place
    known_at: int


class Moment(Reader):
    """The campaign at a cut. Each stream is replayed alone, when it is first asked for."""

    def __init__(self, history: History, cut: Cut) -> None:
        self.history = history
        self.cut = cut = history.settled(cut)
        self._events: dict[str, list[Event]] = {}
        self._aggregates: dict[str, Any] = {}
        self._replayed = cache(partial(history.replay, cut=cut))

    def events(self, stream: str) -> list[Event]:
        if stream not in self._events:
            self._events[stream] = self.history.events(stream, self.cut, self._replayed)
        return self._events[stream]

    def get(self, stream: str) -> Any:
        if stream not in self._aggregates:
            self._aggregates[stream] = self.history.aggregate(stream, self.cut, self._replayed)
        return self._aggregates[stream]

    def name(self, stream: str) -> str:
        """Also names what a correction has since removed, which old versions of an entry still mention."""
        if (aggregate := self.get(stream)) is None:
            aggregate = replay(self.history.stream(stream)[:1])
        return getattr(aggregate, "name", stream)

    def owner(self, stream: str) -> str | None:
        """The warband to which the stream belongs, if any."""
        if kind_of(stream) == OFFICER:
            joined = self.history.stream(stream)[0].fact
            return getattr(self.get(stream) or joined, "warband", None)
        return stream if kind_of(stream) == WARBAND else None

    def warband_events(self, warband: str) -> list[Event]:
        """The events of the warband and of its officers, in story order."""
        streams = (warband, *self.warband(warband).officers)
        return sorted(
            (event for stream in streams for event in self.events(stream)), key=lambda e: e.stamp.place
        )
