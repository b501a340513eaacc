"""A stream's aggregate after each of its events, so that a long-running reader can move to any point."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from ledger.events import Event, effective
from ledger.places import Place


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
