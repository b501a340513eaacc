"""Restating history: put new commands into some slots, and run every later slot again with its own dice."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import Factory, define, evolve, frozen

from commands.engine.dice_source import SlotDice
from commands.engine.edits import Edit
from commands.engine.names import Mint
from commands.engine.play import Played, play
from commands.engine.run import SlotContext
from commands.engine.sizes import check_changes
from ledger.entries import Step
from ledger.errors import KeelbookError, Refused, StorageError
from ledger.events import Event, Slot
from ledger.text.language import _
from projections.replay.story import Story, Version, world_of
from projections.replay.world import World


@frozen
class Block:
    slot: Slot
    reason: str
    keepable: bool


@define
class Restated:
    world: World
    rewritten: dict[Slot, Played] = Factory(dict)
    blocks: list[Block] = Factory(list)


class Restatement:
    def __init__(self, story: Story, entry: int, edits: dict[Slot, Edit]) -> None:
        self.story = story
        self.entry = entry
        self.edits = edits
        self.mint = Mint(entry)
        self.result = Restated(world_of(story.events(before=min(edits))))
        self.old = self.result.world.fork()
        self.old_backlog: list[Event] = []
        """The old history is evolved only when a slot comes out differently and has to be checked on it."""

    def run(self) -> Restated:
        start, changes = min(self.edits), 0
        for slot in sorted(slot for slot in {*self.story.slots, *self.edits} if slot >= start):
            versions = self.story.slots.get(slot, ())
            edit = self.edits.get(slot, Edit())
            try:
                self._restate(slot, versions, edit)
            except StorageError:
                raise
            except KeelbookError as error:
                if edit.target:
                    raise
                self.result.blocks.append(Block(slot, error.message, getattr(error, "waivable", False)))
            if edit.steps and slot in self.result.rewritten:
                changes += len(self.result.rewritten[slot].events)
                check_changes(changes, len(self.edits))
            if versions:
                self.old_backlog += versions[-1].events
        return self.result

    def _restate(self, slot: Slot, versions: Sequence[Version], edit: Edit) -> None:
        steps = versions[-1].steps if edit.steps is None else edit.steps
        newest_first = [*filter(None, [edit.dice_of]), *reversed(versions)]
        try:
            played = self._play(self.result.world, slot, steps, newest_first)
        except Refused as refusal:
            if not (edit.keep and refusal.waivable):
                raise
            steps = tuple(evolve(step, command={"override": edit.keep} | step.command) for step in steps)
            played = self._play(self.result.world, slot, steps, newest_first)
        if edit.steps is None and outcome(played.events) == outcome(versions[-1].events):
            return
        self.result.rewritten[slot] = played
        if edit.steps is None and not edit.keep and not self._reproduces(slot, newest_first):
            message = _("This version of Keelbook would not have decided it as it was recorded.")
            raise Refused(message, waivable=True)

    def _reproduces(self, slot: Slot, versions: Sequence[Version]) -> bool:
        for event in self.old_backlog:
            self.old.apply(event)
        self.old_backlog.clear()
        try:
            played = self._play(self.old, slot, versions[0].steps, versions, take_back=True)
        except KeelbookError:
            return False
        return outcome(played.events) == outcome(versions[0].events)

    def _play(
        self,
        world: World,
        slot: Slot,
        steps: Sequence[Step],
        versions: Sequence[Version],
        take_back: bool = False,
    ) -> Played:
        """Nothing is rolled here: a die that is newly needed is owed."""
        self.mint.inherit(versions, steps)
        undo: dict[str, Any] = {}
        context = SlotContext(
            world, self.entry, self.mint, SlotDice(versions), today=self.story.world, undo=undo
        )
        try:
            return play(context, slot, steps)
        except KeelbookError:
            take_back = True
            raise
        finally:
            if take_back:
                world.aggregates.update(undo)


def outcome(events: Iterable[Event]) -> list[object]:
    """The events without what only tells which entry recorded them."""
    return [(e.originator_id, e.stamp.place, e.stamp.day, e.stamp.battle, e.fact) for e in events]
