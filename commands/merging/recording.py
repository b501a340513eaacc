"""The entries of a merge: the other copy's as they were, the referee's decisions, and one that closes it.

The closing entry records whatever comes out differently in the merged story, and keeps the other copy's rows.
Until it, the story need not hold together, so readers take a merge as one moment.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from attrs import evolve

from commands.engine.draft import Draft
from commands.engine.play import Played
from commands.merging.copies import commands_of
from commands.merging.outcome import Decision, Outcome
from commands.past import restating
from commands.past.restating import Restated
from ledger.entries import COMMAND_VERSION, MERGE, EntryRecorded, Origin, Step, Twin
from ledger.events import Stamp
from ledger.places import Slot, slot_number
from projections.record.kept_rows import rows_to_keep
from projections.replay.story import Version


class Recording:
    def __init__(
        self, outcome: Outcome, slots: Mapping[int, Slot], restated: Restated, order: Sequence[int]
    ) -> None:
        self.outcome, self.order = outcome, order
        followed = {slot_number(slot): slot for slot in restated.followed}
        self.slots = {**slots, **followed}
        self.draft = Draft(outcome.ours.history)
        self.world = restated.world
        self.decided = {slot_number(slot): played for slot, played in restated.rewritten.items()}
        self.decisions = [each for each in outcome.decisions if each.entries]
        self.closing = outcome.copies.last + len(self.decisions) + 1
        self.amended = outcome.theirs.amended_by(outcome.theirs.unseen)
        self.moved = outcome.theirs.moved_by(outcome.theirs.unseen)

    def write(self, other: str, by: str | None, now: datetime, by_link: bool, on_top: bool) -> Draft:
        """`by_link` is for the merge's own entries. Those that it brings keep what their copy recorded."""
        for number in self.outcome.theirs.unseen:
            self._bring(number, other)
        author = {"by": by} if by else {}
        for decision in self.decisions:
            played = {self._slot(number): self._final(number) for number in decision.entries}
            twins = self._twins(decision.entries if decision.judges else self._misled(decision.entries))
            command = self._command(decision) | author
            self._add(
                command,
                now,
                played,
                by_link=by_link,
                twins=twins,
                judges=decision.judges,
                restores=decision.restores,
            )
        written = (
            each.number
            for n in range(self.outcome.ours.story.head + 1, self.closing)
            for each in self.draft.story.entry(n).rewrites
        )
        left = {self._slot(n): self._final(n) for n in {*written, *self.decided} if self._differs(n)}
        copies = self.outcome.copies
        kept = rows_to_keep(copies.ours.history, copies.theirs.history, copies.theirs.story, copies.fork)
        if on_top:  # Only what proves where each entry was first typed, or every catch-up would add more.
            firsts = {copies.theirs.typed(number)[1] for number in copies.theirs.unseen}
            kept = tuple(each for each in kept if each.seal in firsts)
        twins = self._twins(self._misled({*self.outcome.same_as, *self.draft.story.same_as}))
        closing = {"do": MERGE, "other": other} | author
        self._add(closing, now, left, kept=kept, by_link=by_link, twins=twins, on_top=on_top)
        return self.draft

    def _misled(self, entries: Iterable[int]) -> list[int]:
        """Those that do not yet have the twin that they are to have."""
        return sorted(n for n in entries if self.draft.story.same_as.get(n) != self.outcome.same_as.get(n))

    def _twins(self, entries: Iterable[int]) -> tuple[Twin, ...]:
        return tuple(Twin(number, self.outcome.same_as.get(number)) for number in entries)

    def _bring(self, number: int, other: str) -> None:
        theirs = self.outcome.theirs
        record, own = theirs.record(number), theirs.own(number)
        played: dict[Slot, Played] = {}
        for target, version, _before in () if record.is_merge else theirs.versions_written(number):
            moved = number >= self.moved.get(target, [self.closing])[0]
            is_new = target > self.outcome.ours.story.head
            if is_new or number in (*self.amended.get(target, ()), *self.moved.get(target, ())):
                slot = self._slot(target) if is_new or moved else self.draft.story.slot_of[target]
                played[slot] = _standing_in(slot, theirs.renumbering.version(version))
        here = theirs.renumbering.number
        brought = record.changed(
            step=theirs.renumbering.step(record.step),
            undoes=record.undoes and here(record.undoes),
            twins=tuple(Twin(here(each.entry), each.same_as and here(each.same_as)) for each in record.twins),
            takes_back=tuple(map(here, record.takes_back)),
            restores=tuple(map(here, record.restores)),
            late=record.late or not record.restates,
            origin=record.origin or Origin(other, own, theirs.seals[own]),
            merged_in=self.closing,
            kept=(),
        )
        stamp = theirs.story.entries[own].stamp
        battle = stamp.battle and theirs.renumbering.text(stamp.battle)
        self.draft.rewrite(Stamp(number, ((number, 0), 0), stamp.day, battle), brought, played, self.world)

    def _add(
        self, command: dict[str, Any], now: datetime, played: Mapping[Slot, Played], **more: Any
    ) -> None:
        number = self.draft.story.head + 1
        record = EntryRecorded(
            Step(command, COMMAND_VERSION, now.date()), now, merged_in=self.closing, **more
        )
        self.draft.rewrite(Stamp(number, ((number, 0), 0), now.date()), record, played, self.world)

    def _command(self, decision: Decision) -> dict[str, Any]:
        if decision.moves:
            first = min(map(self.order.index, decision.entries))
            where = {"entry": self.order[first], "as_of": str(self.order[first - 1])}
            return {"do": "move", **where, "reason": decision.reason.code}
        first_entry, *also = (
            {"entry": number, "with": [step.command for step in self._final(number).steps]}
            for number in decision.entries
        )
        return {"do": "correct", **first_entry, "reason": decision.reason.code} | (
            {"also": also} if also else {}
        )

    def _slot(self, number: int) -> Slot:
        return self.slots.get(number) or self.outcome.ours.story.slot_of[number]

    def _final(self, number: int) -> Played:
        return self.decided.get(number) or _standing_in(
            self._slot(number), self.outcome.ours.standing(number)
        )

    def _differs(self, number: int) -> bool:
        stands, final = self.draft.story.versions(number)[-1], self._final(number)
        return (
            stands.slot != self._slot(number)
            or commands_of(stands.steps) != commands_of(final.steps)
            or restating.outcome(stands.events) != restating.outcome(final.events)
        )


def _standing_in(slot: Slot, version: Version) -> Played:
    events = (evolve(e, stamp=evolve(e.stamp, place=(slot, e.stamp.place[1]))) for e in version.events)
    return Played(version.steps, tuple(events))
