"""Two copies of a campaign side by side: where they parted, and what each holds that the other has not seen.

An entry is known in every copy by its seal in the copy where it was first typed.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from itertools import takewhile

from commands.merging.renumbering import Renumbering
from ledger.entries import EntryRecorded, Step
from ledger.places import slot_number
from ledger.storage.seals import SEAL_TOPIC
from ledger.text.phrases import in_codes
from projections.narration import Narrator
from projections.record.kept_rows import seal_in
from projections.record.merges import taken_back, was_withdrawn, words_of
from projections.replay.history import History, Moment
from projections.replay.story import Story, Version

_NOWHERE = 10**8
"""Added to the number of an entry that stays behind, so that its ids mean nothing in the merged campaign."""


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
        self.news: list[int] = []
        """Those of them that count, and any that the other copy is to take in again."""
        self._forgotten: set[int] = set()
        self._instead: dict[int, Version] = {}
        """Earlier versions that count in this merge, in place of empty ones."""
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
        record, own = self.record(number), self.own(number)
        if own not in self.seals:
            return record.recorded, (record.origin or self.history.ledger.head_at(own)).seal
        return record.recorded, self.seals[own]

    def has(self, number: int) -> bool:
        """Whether this copy has the entry at all."""
        return number in self._own or (
            number <= self.story.head and self.renumbering.number(number) == number
        )

    def holds(self, number: int) -> bool:
        """Whether it has the entry, with a slot, and has a say on it."""
        return self.has(number) and self.own(number) in self.story.slot_of and number not in self._forgotten

    def stands(self, number: int) -> bool:
        return self.holds(number) and bool(self.as_stored(number).steps)

    def counted(self, number: int) -> bool:
        """Whether it stood in this copy before the merge, and so was compared with all else here."""
        return self.stands(number) and number not in self.taken_back

    def has_only_through(self, merge: int, entries: Sequence[int]) -> bool:
        """Whether these entries came here with that merge, and no other merge has taken them in again."""
        if not self.has(merge):
            return False
        came_in = self.record(merge).merged_in
        for word in words_of(self.story, self.story.entries):
            if self.story.entry(word.entry).merged_in != came_in and {*word.restores} & {
                *map(self.own, entries)
            }:
                return False
        return all(self.record(number).merged_in == came_in for number in entries)

    def forget(self, undo: int, entries: Iterable[int]) -> None:
        """As if this copy had never made the merge that it undid, and so never had these entries."""
        undone = {undo, *map(self.renumbering.number, self.record(undo).takes_back)}
        self.news = [number for number in self.news if number not in undone]
        changes = self.amended_by(each for each in self.news if not self.record(each).judges)
        for number in entries:
            if number in changes:  # What a person said of it holds all the same.
                versions = self.story.versions(self.own(number))
                self._instead[number] = next(v for v in versions if v.entry == self.own(changes[number][-1]))
            else:
                self.give_up([number])

    def give_up(self, entries: Iterable[int]) -> None:
        """Leaves it to the other copy what these entries hold."""
        self._forgotten.update(entries)

    def reason_of(self, number: int) -> str | None:
        """For a merge's decision, its code."""
        record = self.record(number)
        return in_codes(record.step.command).get("reason") if record.merged_in else None

    @cached_property
    def taken_back(self) -> dict[int, int]:
        """The entries of the merges that it has undone, each with the undo."""
        number = self.renumbering.number
        return {
            number(each): number(undo) for each, undo in taken_back(self.story, self.story.entries).items()
        }

    @cached_property
    def same_as(self) -> dict[int, int]:
        """Each empty twin, with the entry that holds the thing."""
        pairs = (map(self.renumbering.number, pair) for pair in self.story.same_as.items())
        return {twin: holder for twin, holder in pairs if self.holds(twin) and self.holds(holder)}

    def bring_back(self, number: int) -> Version:
        """Lets an empty twin stand again, as it was last worded."""
        versions = self.story.versions(self.own(number))
        self._instead[number] = next((each for each in reversed(versions) if each.steps), versions[-1])
        self._standing.pop(number, None)
        return self.standing(number)

    def ever_said(self, number: int) -> list[Step]:
        steps = (step for version in self.story.versions(self.own(number)) for step in version.steps)
        return list(map(self.renumbering.step, steps) if self._own else steps)

    def news_of(self, entries: Iterable[int]) -> tuple[int, ...]:
        """The unseen entries that are these or change them, by their numbers in this copy."""
        found = {each for n in entries for each in (n, *self.amended.get(n, ()), *self.moved.get(n, ()))}
        return tuple(self.own(number) for number in self.unseen if number in found)

    def withdrew(self, number: int) -> bool:
        return number in self.taken_back or was_withdrawn(self.story, self.own(number))

    def as_stored(self, number: int) -> Version:
        """The version that stands, in this copy's own numbers and ids."""
        return self._instead.get(number) or self.story.versions(self.own(number))[-1]

    def standing(self, number: int) -> Version:
        if number not in self._standing:
            version = self.as_stored(number)
            self._standing[number] = self.renumbering.version(version) if self._own else version
        return self._standing[number]

    def lines(self, number: int) -> tuple[str, ...]:
        """The entry as this copy tells it."""
        return tuple(self._narrator.tell(self.as_stored(number).events))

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
        news = set(self.news)
        return [number for number in self.order if number in news and self.stands(number)]

    def versions_written(self, number: int) -> Iterator[tuple[int, Version, Version | None]]:
        """The entries whose slots this one filled, each with that version and the one before it."""
        own = self.own(number)
        record = self.story.entry(own)
        for target in [each.number for each in record.rewrites] if record.restates else [own]:
            if not (versions := self.story.versions(target)):  # It stays behind.
                continue
            index = next(index for index, each in enumerate(versions) if each.entry == own)
            yield self.renumbering.number(target), versions[index], versions[index - 1] if index else None

    @cached_property
    def amended(self) -> dict[int, list[int]]:
        return self.amended_by(self.news)

    @cached_property
    def moved(self) -> dict[int, list[int]]:
        return self.moved_by(self.news)

    def amended_by(self, entries: Iterable[int]) -> dict[int, list[int]]:
        """The entries whose commands a person changed or decided on, each with the `entries` that did it."""
        found: dict[int, list[int]] = {}
        for number, target, version, before in self._changes(entries):
            record = self.record(number)
            asked = record.step.command
            corrected = (
                [asked, *asked.get("also", ())] if asked["do"] == "correct" and "insert" not in asked else []
            )
            named = {record.undoes, *record.takes_back, *(each["entry"] for each in corrected)}
            is_named = self.own(target) in named or (record.undoes and not version.steps)
            if is_named or commands_of(version.steps) != commands_of(before.steps):
                found.setdefault(target, []).append(number)
        return found

    def moved_by(self, entries: Iterable[int]) -> dict[int, list[int]]:
        """The entries that a person moved, each with the `entries` that did it."""
        found: dict[int, list[int]] = {}
        for number, target, version, before in self._changes(entries):
            record = self.record(number)
            asked, follows_twin = record.step.command, record.judges and not record.takes_back
            if (version.slot != before.slot and not follows_twin) or (asked["do"], asked.get("entry")) == (
                "move",
                self.own(target),
            ):
                found.setdefault(target, []).append(number)
        return found

    def _changes(self, entries: Iterable[int]) -> Iterator[tuple[int, int, Version, Version]]:
        """What a merge itself works out is nobody's change: every copy works it out alike."""
        for number in entries:
            if not self.record(number).is_merge:
                for target, version, before in self.versions_written(number):
                    if before:
                        yield number, target, version, before


class Copies:
    def __init__(self, ours: History, theirs: History, without: Collection[int] = ()) -> None:
        """Their entries `without` stay behind, as if they had never been typed."""
        self.fork = fork = last_shared(ours, theirs)
        self.ours = Side(ours, ours.story, fork)
        self.theirs = Side(theirs, _their_story(ours.story, theirs, fork), fork)
        behind = {number for number in without if number > fork}
        _strip(self.theirs, behind)
        held = {seal: number for number, seal in self.ours.seals.items()}
        numbers = {own: own + _NOWHERE for own in behind}
        for own, seal in self.theirs.seals.items():
            if seal not in held:
                self.theirs.unseen.append(ours.head.entry + len(self.theirs.unseen) + 1)
            numbers[own] = held.get(seal) or self.theirs.unseen[-1]
        self.theirs.renumber(numbers)
        self.ours.unseen = sorted(self.ours.seals.keys() - numbers.values())
        self.ours.news, self.theirs.news = [*self.ours.unseen], [*self.theirs.unseen]
        self.last = ours.head.entry + len(self.theirs.unseen)
        """The merge's own entries come after this one."""

    def undone_by(self, side: Side) -> dict[int, list[int]]:
        """Its undos of merges that are news to the other copy, each with the entries that still count there.

        A copy that has those entries only through that very merge has no claim to them.
        """
        other = self.theirs if side is self.ours else self.ours
        found: dict[int, list[int]] = {}
        for number, undo in sorted(side.taken_back.items()):
            is_news = not other.has(undo) or undo in other.taken_back
            if is_news and other.has(number) and number not in other.taken_back:
                found.setdefault(undo, []).append(number)
        return {
            undo: held
            for undo, held in found.items()
            if any(not other.record(number).is_merge for number in held)
            and (
                other.has(undo)
                or not other.has_only_through(side.renumbering.number(side.record(undo).undoes or 0), held)
            )
        }

    @property
    def has_news(self) -> bool:
        """Their record of a merge is news, so that their checkpoint after it can be checked here.

        Not so a merge that brought only such records, or merging to and fro would never end.
        Nor one in a copy that has only ever taken entries in.
        """
        story, unseen = self.theirs.story, list(map(self.theirs.own, self.theirs.unseen))
        if any(not story.entry(number).is_merge for number in unseen) or self.undone_by(self.ours):
            return True
        played_there = any(not story.entry(number).merged_in for number in self.theirs.seals)
        return played_there and any(_brought_play(story, number) for number in unseen)

    def holder(self, number: int) -> Side:
        """Ours, if we have the entry."""
        return self.ours if number <= self.ours.story.head else self.theirs


def _brought_play(story: Story, number: int) -> bool:
    """Whether the merge that this entry closes held more than the records of other merges."""
    parts = takewhile(lambda each: each.merged_in == number, map(story.entry, range(number - 1, 0, -1)))
    return any(not each.is_merge for each in parts)


def commands_of(steps: Sequence[Step]) -> list[object]:
    return [(in_codes(step.command), step.version) for step in steps]


def _strip(side: Side, entries: set[int]) -> None:
    story = side.story
    for number in entries:
        del side.seals[number]
    for number in [*story.slot_of] if entries else ():
        versions = story.slots.pop(story.slot_of.pop(number))
        if number not in entries and (left := tuple(each for each in versions if each.entry not in entries)):
            story.slots[left[-1].slot], story.slot_of[number] = left, left[-1].slot


def last_shared(ours: History, theirs: History) -> int:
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
    story.same_as = ours.twins_as_known(fork)
    story.extend(theirs.ledger.between(fork, theirs.head.entry))
    return story
