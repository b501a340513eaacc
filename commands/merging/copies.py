"""Two copies of a campaign side by side: where they parted, and what each holds that the other has not seen.

An entry is known in every copy by its seal in the copy where it was first typed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property

from commands.merging.renumbering import Renumbering
from ledger.entries import EntryRecorded, Step
from ledger.places import slot_number
from ledger.storage.seals import SEAL_TOPIC
from projections.narration import Narrator
from projections.record.kept_rows import seal_in
from projections.replay.history import History, Moment
from projections.replay.story import Story, Version


class Side:
    """One copy. Whatever it takes or gives is in the numbers and ids of the merged campaign."""

    def __init__(self, history: History, story: Story, fork: int) -> None:
        self.history, self.story = history, story
        rows = history.ledger.rows(fork, history.head.entry, [SEAL_TOPIC])
        self.seals = {
            row[1]: origin.seal if (origin := story.entry(row[1]).origin) else seal_in(row) for row in rows
        }
        """What each entry since the fork is known by, under its number in this copy."""
        self.renumbering = Renumbering({})
        self.unseen: list[int] = []
        """The entries that the other copy lacks, in the order recorded."""
        self._own: dict[int, int] = {}
        self._standing: dict[int, Version] = {}

    def renumber(self, numbers: dict[int, int]) -> None:
        self.renumbering = Renumbering(numbers)
        self._own = {merged: own for own, merged in numbers.items()}

    def own(self, number: int) -> int:
        """The entry's number in this copy."""
        return self._own.get(number, number)

    def record(self, number: int) -> EntryRecorded:
        return self.story.entry(self.own(number))

    def typed(self, number: int) -> tuple[datetime, str]:
        """When it was recorded, and its seal: the same in every copy."""
        return self.record(number).recorded, self.seals.get(self.own(number), "")

    def standing(self, number: int) -> Version:
        if number not in self._standing:
            version = self.story.versions(self.own(number))[-1]
            self._standing[number] = self.renumbering.version(version) if self._own else version
        return self._standing[number]

    def lines(self, number: int) -> tuple[str, ...]:
        """The entry as this copy tells it."""
        return tuple(self._narrator.tell(self.story.versions(self.own(number))[-1].events))

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.name)

    def name(self, stream: str) -> str:
        """`stream` is an id of this copy's own."""
        return self.now.name(stream)

    @cached_property
    def now(self) -> Moment:
        return self.history.now()

    @cached_property
    def order(self) -> list[int]:
        """The entries that have a slot, in story order."""
        return [self.renumbering.number(slot_number(slot)) for slot in sorted(self.story.slots)]

    @cached_property
    def only(self) -> list[int]:
        """The entries that stand in this copy alone, in story order."""
        unseen = set(self.unseen)
        return [number for number in self.order if number in unseen and self.standing(number).steps]

    def versions_written(self, number: int) -> Iterator[tuple[int, Version, Version | None]]:
        """The entries whose slots this one filled, each with that version and the one before it."""
        own = self.own(number)
        record = self.story.entry(own)
        for target in [each.number for each in record.rewrites] if record.restates else [own]:
            versions = self.story.versions(target)
            index = next(index for index, each in enumerate(versions) if each.entry == own)
            yield self.renumbering.number(target), versions[index], versions[index - 1] if index else None

    @cached_property
    def amended(self) -> dict[int, list[int]]:
        """The entries whose commands a person changed, each with the unseen entries that did it."""
        found: dict[int, list[int]] = {}
        for number, target, version, before in self._changes():
            asked = self.record(number).step.command
            named = [asked, *asked.get("also", ())] if asked["do"] == "correct" else []
            if commands_of(version.steps) != commands_of(before.steps) or (
                "insert" not in asked and any(each["entry"] == self.own(target) for each in named)
            ):
                found.setdefault(target, []).append(number)
        return found

    @cached_property
    def moved(self) -> dict[int, list[int]]:
        """The entries that a person moved, each with the unseen entries that did it."""
        found: dict[int, list[int]] = {}
        for number, target, version, before in self._changes():
            asked = self.record(number).step.command
            if version.slot != before.slot or (asked["do"], asked.get("entry")) == ("move", self.own(target)):
                found.setdefault(target, []).append(number)
        return found

    def _changes(self) -> Iterator[tuple[int, int, Version, Version]]:
        """What a merge itself works out is nobody's change: every copy works it out alike."""
        for number in self.unseen:
            if not self.record(number).is_merge:
                for target, version, before in self.versions_written(number):
                    if before:
                        yield number, target, version, before


class Copies:
    def __init__(self, ours: History, theirs: History) -> None:
        self.fork = fork = _last_shared(ours, theirs)
        self.ours = Side(ours, ours.story, fork)
        self.theirs = Side(theirs, _their_story(ours.story, theirs, fork), fork)
        held = {seal: number for number, seal in self.ours.seals.items()}
        numbers: dict[int, int] = {}
        for own, seal in self.theirs.seals.items():
            if seal not in held:
                self.theirs.unseen.append(ours.head.entry + len(self.theirs.unseen) + 1)
            numbers[own] = held.get(seal) or self.theirs.unseen[-1]
        self.theirs.renumber(numbers)
        self.ours.unseen = sorted(self.ours.seals.keys() - numbers.values())

    @property
    def has_news(self) -> bool:
        """The other copy's record of having merged ours is none, or merging to and fro would never end."""
        return any(not self.theirs.record(number).is_merge for number in self.theirs.unseen)

    def holder(self, number: int) -> Side:
        """Ours, if we have the entry."""
        return self.ours if number <= self.ours.story.head else self.theirs


def commands_of(steps: Sequence[Step]) -> list[object]:
    return [(step.command, step.version) for step in steps]


def _last_shared(ours: History, theirs: History) -> int:
    """A seal covers all that is before it, so the copies agree up to one entry and never after."""
    both = range(min(ours.head.entry, theirs.head.entry) + 1)
    return bisect_left(both, True, key=lambda n: ours.ledger.head_at(n) != theirs.ledger.head_at(n)) - 1


def _their_story(ours: Story, theirs: History, fork: int) -> Story:
    """Only their entries since the fork are decoded. The rest is ours as it was known then."""
    story = Story()
    story.entries = {number: ours.entries[number] for number in range(1, fork + 1)}
    for versions in ours.slots.values():
        if versions[-1].entry > fork:
            versions = tuple(each for each in versions if each.entry <= fork)
        if versions:
            story.slots[versions[-1].slot] = versions
            story.slot_of[slot_number(versions[-1].slot)] = versions[-1].slot
    story.extend(theirs.ledger.between(fork, theirs.head.entry))
    return story
