"""The whole campaign in memory: its entries, and every version of every slot."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Self, cast

from ledger.entries import EntryRecorded, Step
from ledger.events import Event, Retracted
from ledger.places import Slot, is_in_order, slot_number
from ledger.value import frozen_value
from projections.replay.slot_order import SlotOrder
from projections.replay.twins import holder_of, lead_names, note_twins
from projections.replay.world import World


@frozen_value
class Version:
    """What one entry put into a slot."""

    entry: int
    steps: tuple[Step, ...]
    events: tuple[Event, ...]
    slot: Slot

    @property
    def number(self) -> int:
        """The entry of which it is a version."""
        return slot_number(self.slot)


class Story:
    def __init__(self) -> None:
        self.entries: dict[int, Event] = {}
        self.slots: dict[Slot, tuple[Version, ...]] = {}
        """Every version of an entry, oldest first, under the slot in which it stands today."""
        self.slot_of: dict[int, Slot] = {}
        """Where each entry stands. One that only corrects, moves or undoes others has no slot."""
        self.same_as: dict[int, int] = {}
        """Each entry that a merge found to be the twin of another, with that one."""
        self.has_late_entries = False
        self.keys: dict[str, int] = {}
        self.lengths: dict[str, int] = {}
        """The version that each stream has reached."""
        self._world: World | None = None
        self._order: SlotOrder | None = None
        self._slots_ever: list[Slot] | None = None

    @property
    def head(self) -> int:
        return len(self.entries)

    @property
    def world(self) -> World:
        if self._world is None:
            self._world = self.order.world_before()
            self._lead_names(self._world)
        return self._world

    @property
    def order(self) -> SlotOrder:
        if self._order is None:
            self._order = SlotOrder(self.slots)
        return self._order

    def entry(self, number: int) -> EntryRecorded:
        return cast("EntryRecorded", self.entries[number].fact)

    def versions(self, number: int) -> tuple[Version, ...]:
        return self.slots[self.slot_of[number]] if number in self.slot_of else ()

    def as_known(self, known_at: int) -> Iterator[Version]:
        """The version of each entry that stood after entry `known_at`, in no order."""
        for versions in self.slots.values():
            if versions[-1].entry <= known_at:
                yield versions[-1]
            else:
                yield from [version for version in versions if version.entry <= known_at][-1:]

    def stood_before(self, slot: Slot, known_at: int) -> int:
        """The entry that stood just before the slot after entry `known_at`, or 0 if none did."""
        if self._slots_ever is None:
            self._slots_ever = sorted(version.slot for each in self.slots.values() for version in each)
        for index in reversed(range(bisect_left(self._slots_ever, slot))):
            earlier = self._slots_ever[index]
            known = [each for each in self.versions(slot_number(earlier)) if each.entry <= known_at]
            if known and known[-1].slot == earlier:
                return slot_number(earlier)
        return 0

    def original_of(self, number: int) -> int:
        """The entry that a correction, a move or an undo is about in the end."""
        while number not in self.slot_of and not self.entry(number).is_merge:
            record = self.entry(number)
            number = record.undoes or record.step.command.get("entry") or record.rewrites[0].number
        return number

    def judged_with(self, number: int) -> range:
        """The late entries that were judged together with this one, itself included."""
        first = last = number
        while first > 1 and self.entry(first - 1).continued:
            first -= 1
        while last < self.head and self.entry(last).continued:
            last += 1
        return range(first, last + 1)

    def events(self) -> Iterator[Event]:
        """The events that count today, in story order."""
        return self.order.events()

    def extend(self, events: Iterable[Event]) -> None:
        """Takes in whole entries that were read from the ledger."""
        for _number, grouped in groupby(events, lambda event: event.stamp.entry):
            entry = list(grouped)
            world = self._world
            if isinstance(entry[0].fact, EntryRecorded) and entry[0].fact.restates:
                world = None
            elif world is not None:
                for event in entry[1:]:
                    world.apply(event)
            self.add(entry, world)

    def add(self, events: Sequence[Event], world: World | None) -> None:
        """Takes in one entry. `world` is the campaign after it, if the caller has that already."""
        self._world = world
        for event in events:
            self.lengths[event.originator_id] = event.originator_version
        number, record = events[0].stamp.entry, events[0].fact
        if not isinstance(record, EntryRecorded):
            self._put((0, 0), (Version(0, (), tuple(events), (0, 0)),))
            return
        self.entries[number] = events[0]
        if (key := record.step.command.get("key")) is not None:
            self.keys[key] = number
        if not record.restates:
            self._open(Version(number, (record.step,), tuple(events[1:]), (number, 0)))
            return
        restated: dict[Slot, list[Event]] = {rewrite.slot: [] for rewrite in record.rewrites}
        for event in events[1:]:
            if type(event.fact) is not Retracted:
                restated[event.stamp.slot].append(event)
        for rewrite in record.rewrites:
            self._open(Version(number, rewrite.steps, tuple(restated[rewrite.slot]), rewrite.slot))
            self.has_late_entries |= not is_in_order(rewrite.slot)
        note_twins(self.same_as, record)
        if world and record.merged_in in (None, number):
            self._lead_names(world)

    def _lead_names(self, world: World) -> None:
        for twin in self.same_as:
            said = (step for version in self.versions(twin) for step in version.steps)
            lead_names(world, said, self.versions(holder_of(self.same_as, twin))[-1].steps)

    def twins_as_known(self, known_at: int) -> dict[int, int]:
        """`same_as`, as it was after that entry."""
        same_as: dict[int, int] = {}
        for number in range(1, known_at + 1):
            if (record := self.entry(number)).restates:
                note_twins(same_as, record)
        return same_as

    def _open(self, version: Version) -> None:
        number = slot_number(version.slot)
        earlier = self.versions(number)
        if earlier and earlier[-1].slot != version.slot:
            self._put(earlier[-1].slot, ())
        self._put(version.slot, (*earlier, version))
        self.slot_of[number] = version.slot
        self._slots_ever = None

    def _put(self, slot: Slot, versions: tuple[Version, ...]) -> None:
        if versions:
            self.slots[slot] = versions
        else:
            del self.slots[slot]
        if self._order:
            self._order.note(slot)

    def drop_last(self) -> Event:
        """Removes the last entry, which has only opened a slot of its own, and returns its row."""
        self._put(self.slot_of.pop(self.head), ())
        return self.entries.pop(self.head)

    def as_it_stood(self, known_at: int) -> Self:
        """A copy that ends with that entry. Its `lengths` are for the caller to set."""
        old = self.fork()
        for number in range(self.head, known_at, -1):
            record, old._world = old.entry(number), None
            for target in [each.number for each in record.rewrites] if record.restates else [number]:
                earlier = old.versions(target)[:-1]
                old._put(old.slot_of.pop(target), ())
                if earlier:
                    old._put(earlier[-1].slot, earlier)
                    old.slot_of[target] = earlier[-1].slot
            del old.entries[number]
        old.keys = {key: number for key, number in self.keys.items() if number <= known_at}
        old.same_as, old._slots_ever = self.twins_as_known(known_at), None
        return old

    def fork(self) -> Self:
        """A copy to draft on, so that a refusal leaves this one as it was."""
        draft = copy(self)
        draft.entries, draft.slots, draft.slot_of = (
            self.entries.copy(),
            self.slots.copy(),
            self.slot_of.copy(),
        )
        draft.keys, draft.lengths, draft._world = self.keys.copy(), self.lengths.copy(), self.world.fork()
        draft._order, draft.same_as = self.order.fork(draft.slots), self.same_as.copy()
        return draft
