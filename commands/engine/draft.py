"""Entries that are decided and not yet stored, on a copy of the story."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from commands.engine.limits import check_entry
from commands.engine.play import Played
from ledger.entries import EntryRecorded, Rewrite
from ledger.events import Event, Retracted, Stamp
from ledger.places import Slot, slot_number
from ledger.streams import ENTRIES
from projections.replay.history import History
from projections.replay.world import World


class Draft:
    def __init__(self, stored: History, *, by_link: bool = False) -> None:
        """With `by_link`, the author of its entries has come through a personal link."""
        self.by_link = by_link
        self.stored = stored
        self.story = stored.story.fork()
        self.events: list[Event] = []
        self.restates = False
        self._history, self._events_in_history = stored, 0

    def history(self) -> History:
        """As it would be read if the draft were stored."""
        self._history = self._history.with_draft(self.events[self._events_in_history :], self.story)
        self._events_in_history = len(self.events)
        return self._history

    def add(self, stamp: Stamp, record: EntryRecorded, events: Iterable[Event], world: World | None) -> None:
        """One entry. `world` is the campaign after it, or None to have that worked out when it is needed."""
        lengths = self.story.lengths
        numbered = [
            Event(ENTRIES, stamp.entry, stamp, record.changed(by_link=True) if self.by_link else record)
        ]
        for event in events:
            version = lengths[event.originator_id] = lengths.get(event.originator_id, 0) + 1
            numbered.append(Event(event.originator_id, version, event.stamp, event.fact))
        check_entry(numbered, restates=record.restates)
        self.story.add(numbered, world)
        self.events += numbered

    def rewrite(
        self, stamp: Stamp, record: EntryRecorded, slots: Mapping[Slot, Played], world: World | None
    ) -> None:
        """One entry that fills these slots, and retracts whatever their entries held before."""
        events: list[Event] = []
        in_order = sorted(slots)
        for slot in in_order:
            for old in self.story.versions(slot_number(slot))[-1:]:
                retraction = Stamp(stamp.entry, (old.slot, 0), stamp.day)
                streams = dict.fromkeys(event.originator_id for event in old.events)
                events += [Event(stream, 0, retraction, Retracted()) for stream in streams]
            events += [_recorded_in(stamp.entry, event) for event in slots[slot].events]
        rewrites = tuple(Rewrite(slot, slots[slot].steps) for slot in in_order)
        self.add(stamp, record.changed(restates=True, rewrites=rewrites), events, world)
        self.restates = True

    def take_back_last(self) -> tuple[Stamp, EntryRecorded]:
        """Removes the last entry, which has only opened a slot of its own."""
        story, number = self.story, self.story.head
        record = story.entry(number)
        while self.events and self.events[-1].stamp.entry == number:
            story.lengths[self.events.pop().originator_id] -= 1
        self._history, self._events_in_history = self.stored, 0
        return story.drop_last().stamp, record


def _recorded_in(entry: int, event: Event) -> Event:
    return event if event.stamp.entry == entry else evolve(event, stamp=evolve(event.stamp, entry=entry))
