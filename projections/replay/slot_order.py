"""The slots of a story in order, and short cuts through them, so that a change need not read them all."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from operator import attrgetter, itemgetter
from typing import Protocol, Self

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded
from ledger.model.league import PairingsPublished
from ledger.model.warband import WarbandFounded
from ledger.places import END, Slot
from projections.replay.world import World

NEAREST_MILESTONE = 16
MOST_MILESTONES = 32
LANDMARKS = (BattleBegan, TurnEnded, WarbandFounded, PairingsPublished)


class Filled(Protocol):
    @property
    def events(self) -> Sequence[Event]: ...


class SlotOrder:
    def __init__(self, versions: Mapping[Slot, Sequence[Filled]]) -> None:
        """Whoever changes a slot of `versions` must then call `note`."""
        self._versions = versions
        self.slots = sorted(versions)
        self._milestones: list[tuple[Slot, World]] = []
        """The world before a few slots, in story order."""
        self._landmarks: list[Event] = []
        self._marked = 0
        """How many slots have been searched for landmarks."""

    def note(self, slot: Slot) -> None:
        """That slot has been opened, rewritten or left."""
        index = bisect_left(self.slots, slot)
        if slot not in self._versions:
            del self.slots[index]
        elif self.slots[index : index + 1] != [slot]:
            self.slots.insert(index, slot)
        while self._milestones and self._milestones[-1][0] > slot:
            self._milestones.pop()
        if index < self._marked:
            self._marked = index
            del self._landmarks[bisect_left(self._landmarks, slot, key=attrgetter("stamp.slot")) :]

    def leave_milestone(self, slot: Slot, world: World) -> None:
        """For a writer who has the world before that slot in hand. The earliest milestones make room."""
        insort(self._milestones, (slot, world.fork()), key=itemgetter(0))
        del self._milestones[:-MOST_MILESTONES]

    def between(self, start: Slot, end: Slot) -> list[Slot]:
        """With `start`, and without `end`."""
        return self.slots[bisect_left(self.slots, start) : bisect_left(self.slots, end)]

    def events(self) -> Iterator[Event]:
        for slot in self.slots:
            yield from self._versions[slot][-1].events

    def world_before(self, end: Slot = END[0]) -> World:
        """A world of the caller's own.

        Most changes to the past are recent. So on its way it leaves a milestone at each doubling of the
        distance from the end of the story, and it starts from the last one that it can.
        """
        passed = [each for each in self._milestones if each[0] <= end]
        start, world = (passed[-1][0], passed[-1][1].fork()) if passed else ((), World())
        for index in range(bisect_left(self.slots, start), bisect_left(self.slots, end)):
            slot, distance = self.slots[index], len(self.slots) - index
            if distance >= NEAREST_MILESTONE and distance.bit_count() == 1 and not passed:
                insort(self._milestones, (slot, world.fork()), key=itemgetter(0))
            for event in self._versions[slot][-1].events:
                world.apply(event)
        return world

    def landmarks(self, start: int = 0) -> Iterator[Event]:
        """The events that are among the `LANDMARKS`, or are of another day than the one before."""
        marks, told = self._landmarks, start
        while told < len(marks) or self._marked < len(self.slots):
            if told < len(marks):
                yield marks[told]
                told += 1
                continue
            for event in self._versions[self.slots[self._marked]][-1].events:
                new_day = not marks or marks[-1].stamp.day != event.stamp.day
                if event.stamp.entry and (new_day or type(event.fact) in LANDMARKS):
                    marks.append(event)
            self._marked += 1

    def landmarks_backwards(self) -> Iterator[Event]:
        """The latest first."""
        for _mark in self.landmarks(len(self._landmarks)):
            pass
        return reversed(self._landmarks)

    def fork(self, versions: Mapping[Slot, Sequence[Filled]]) -> Self:
        """For a copy of the versions."""
        twin = copy(self)
        twin._versions, twin.slots = versions, self.slots.copy()
        twin._milestones, twin._landmarks = self._milestones.copy(), self._landmarks.copy()
        return twin
