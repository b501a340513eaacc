"""Restating history: put new commands into some slots, and run every later slot again with its own dice."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any

from attrs import Factory, define, evolve, frozen

from commands.engine.dice_source import Roller, SlotDice
from commands.engine.limits import check_changes
from commands.engine.names import Mint
from commands.engine.orders import Order, Who
from commands.engine.permissions import Player, check_book
from commands.engine.play import Played, play
from commands.engine.registry import kind_of_command
from commands.engine.run import Lookup, SlotContext
from commands.past.edits import Edit, Edits
from commands.past.figures_read import Refiled, in_words, may_move_figures, refiled
from commands.past.identities import check_who, with_officers_matched
from commands.past.later_entries import first_changed
from commands.past.precedent import Precedent
from commands.past.rest_of_story import RestatedStory
from commands.past.waivers import beyond, beyond_repeated, breaches
from ledger.entries import Step
from ledger.errors import InvalidInput, KeelbookError, Refused, StorageError, WhoIsWho
from ledger.events import Event
from ledger.model.campaign import FigureRecorded
from ledger.places import END, Slot, slot_number
from ledger.text.language import _
from projections.replay.story import Story, Version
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
    kept: dict[Slot, str] = Factory(dict)
    """The slots that stand only because a rule was waived for them just now, with what they break."""
    unread: dict[Slot, tuple[Lookup, ...]] = Factory(dict)
    """Figures in the new commands that were read for something else, and are kept out of the book."""
    blanks: dict[Slot, set[str]] = Factory(dict)
    """The keys that a changed or blocked slot looked for in the book and did not find."""
    followed: list[Slot] = Factory(list)
    """The new slots of answers that have followed their questions to a later place."""


class Restatement:
    """It moves through the story once, and starts again only if it has passed the slot of a new edit."""

    def __init__(self, story: Story, adapt: Callable[[World, Step], Step] | None = None) -> None:
        """`adapt` may reword each step for the world in which it is decided."""
        self.story, self._adapt = story, adapt
        self._origin: tuple[Story, int] | None = None
        """That of the edit which is being decided."""
        self.edits: Edits = {}
        self.keep_all: str | None = None
        """A reason to keep every later entry that a waiver can save."""
        self.who: tuple[Who, ...] = ()
        self.looked_up = False
        self._lookups: list[Lookup] = []
        self.at: Slot | None = None
        """The slot that was decided last."""
        self._mint = Mint(story.head + 1)
        self._rest_of_story: RestatedStory | None = None

    def add(self, entry: int, edits: Edits, keep_all: str | None = None, who: Sequence[Who] = ()) -> None:
        """`entry` is the one that asks for the edits."""
        new = {slot: edit for slot, edit in edits.items() if self.edits.get(slot) is not edit}
        if self.at and (first_changed(self.story, new) <= self.at or (keep_all and self.result.blocks)):
            self.at = None
        check_who(self.story, edits, who)
        self.edits |= new
        self.keep_all, self.who = self.keep_all or keep_all, (*self.who, *who)
        if entry != self._mint.entry:
            self._mint = Mint(entry)

    def run(self, before: Slot = END[0]) -> Restated:
        if self.at is None:
            self._start()
        assert self.at is not None
        standing = self.story.order.between(self.at, before)
        waiting = sorted(slot for slot in {*standing, *self.edits} if self.at < slot < before)
        leaving = {self.story.slot_of.get(slot_number(slot)) for slot in self.edits} - self.edits.keys()
        for self.at in waiting:
            if self.at not in leaving:
                self._take(self.at)
                self._follow_questions(self.at)
            if versions := self.story.slots.get(self.at):
                self._old_backlog += versions[-1].events
        return self.result

    def insert(self, slot: Slot, order: Order, roller: Roller | None, player: Player | None) -> Played:
        """Decides the new command that was added for this slot. Only here may the program roll."""
        world, entry = self.run(before=slot).world, self._mint.entry
        self.at, book = slot, world.campaign.book
        context = SlotContext(world, entry, self._mint, SlotDice(), roller, self.story.world)
        played = self.result.rewritten[slot] = play(
            context, slot, self.edits[slot].steps or (), [order], player
        )
        if player:
            check_book(book, world.campaign.book)
        thrown = Version(entry, played.steps, played.events, slot)
        self.edits[slot] = Edit(played.steps, target=True, dice_of=thrown)
        return played

    def keeping_all(self) -> Restated:
        """What would come of the same edits if every entry that can be kept were kept."""
        trial = Restatement(self.story, self._adapt)
        trial.add(self._mint.entry + 1, self.edits, "trial", self.who)
        trial.looked_up = self.looked_up
        return trial.run()

    def _start(self) -> None:
        start = first_changed(self.story, self.edits)
        self.at = self.story.order.between((), start)[-1]
        self.result = Restated(self.story.order.world_before(start))
        self._old = self.result.world.fork()
        self._old_backlog: list[Event] = []
        """The old history is evolved only when a slot comes out differently and has to be checked on it."""
        self._changes = 0
        self._rest_of_story = RestatedStory(self.story, self.edits, self.result.rewritten, self.result.world)
        self._unasked: dict[Block, Precedent] = {}
        """Blocked answers whose question may yet be asked by a later entry."""

    def _take(self, slot: Slot) -> None:
        edit = self.edits.get(slot, _AS_IT_IS)
        try:
            self._restate(slot, self.story.versions(slot_number(slot)), edit)
        except (StorageError, WhoIsWho):
            raise
        except KeelbookError as error:
            if edit.target:
                raise
            self.result.blocks.append(block := Block(slot, error.plain, getattr(error, "waivable", False)))
            self._wait_for_question(block, edit)
            self._note_blanks(slot, self._lookups)
        if slot in self.result.rewritten:
            self._note_blanks(slot, self.result.rewritten[slot].lookups)
        if edit.steps and slot in self.result.rewritten:
            self._changes += len(self.result.rewritten[slot].events)
            check_changes(self._changes, len(self.edits))

    def _wait_for_question(self, block: Block, edit: Edit) -> None:
        versions = [*filter(None, [edit.dice_of]), *reversed(self.story.versions(slot_number(block.slot)))]
        steps = versions[0].steps if edit.steps is None else edit.steps
        if all(kind_of_command(step.command).may_be_late for step in steps):
            precedent = Precedent(steps[0], (block.slot, 0), versions, self._rest_of_story)
            if precedent.answered and not precedent.amended and not precedent.question(self.result.world):
                self._unasked[block] = precedent

    def _follow_questions(self, asking: Slot) -> None:
        """An answer whose question is now asked only after it moves to just behind the entry that asks."""
        for index, (block, precedent) in enumerate(list(self._unasked.items())):
            if not precedent.question(self.result.world):
                continue
            del self._unasked[block]
            number = slot_number(block.slot)
            self.at = slot = (*self._gap_behind(asking), index, number)
            try:
                self._restate(slot, self.story.versions(number), self.edits.get(block.slot, _AS_IT_IS))
            except (Refused, InvalidInput):
                continue
            finally:
                self.at = asking
            self.result.blocks.remove(block)
            self.result.followed.append(slot)

    def _gap_behind(self, slot: Slot) -> Slot:
        """Before any other slot, even one that the entry which restates has just made."""
        longer = (each[len(slot) :] for each in (*self.story.slots, *self.edits) if each[: len(slot)] == slot)
        zeros = max(len(list(takewhile(lambda part: part == 0, rest))) for rest in longer)
        return (*slot, *[0] * (zeros + 1), self._mint.entry)

    def _note_blanks(self, slot: Slot, lookups: Iterable[Lookup]) -> None:
        self.result.blanks[slot] = {each.key for each in lookups if each.blank}

    def _restate(self, slot: Slot, versions: Sequence[Version], edit: Edit) -> None:
        keep = edit.keep or (None if edit.target else self.keep_all)
        thrown = [*filter(None, [edit.dice_of]), *reversed(versions)]
        self._origin = edit.origin
        if edit.steps is not None and not edit.merged:
            self.result.rewritten[slot] = self._decide_new(
                slot, edit.steps, thrown, keep, typed=not edit.dice_of
            )
            return
        steps = edit.steps or versions[-1].steps
        try:
            played = self._decide_again(slot, steps, thrown, waiving=False)
        except Refused as refusal:
            if not (keep and refusal.waivable):
                raise
            steps = tuple(evolve(step, command=step.command | {"override": keep}) for step in steps)
            played = self.result.rewritten[slot] = self._decide_again(slot, steps, thrown, waiving=True)
            self.result.kept[slot] = breaches(refusal, played)
            return
        if edit.merged:
            self.result.rewritten[slot] = played
            return
        stands = versions[-1]
        if outcome(played.events) == outcome(stands.events) and slot == stands.slot:
            return
        self.result.rewritten[slot] = played
        if slot != stands.slot or outcome(self._as_it_stood(thrown)) == outcome(stands.events):
            return
        message = _("This version of Keelbook would not have decided it as it was recorded.")
        if not keep:
            raise Refused(message, waivable=True)
        self.result.kept[slot] = message

    def _decide_new(
        self,
        slot: Slot,
        steps: tuple[Step, ...],
        versions: Sequence[Version],
        keep: str | None,
        *,
        typed: bool,
    ) -> Played:
        """Commands that a person has just given for the slot: `typed` for it, or put back by an undo."""
        world, undo = self.result.world, dict[str, Any]()
        try:
            played = self._play(world, slot, steps, versions, undo)
        except Refused as refusal:
            if not (keep and refusal.waivable):
                raise
            steps = tuple(evolve(step, command={"override": keep} | step.command) for step in steps)
            played = self._play(world, slot, steps, versions, undo)
            self.result.kept[slot] = breaches(refusal, played)
        if typed and played.broken and (breach := self._under_an_old_reason(played, slot, versions)):
            if not keep:
                world.aggregates.update(undo)
                raise breach
            self.result.kept.setdefault(slot, breaches(breach, played))
        matched = with_officers_matched(self.story, steps, played, versions, self.who, self._mint)
        if matched != played.steps:
            world.aggregates.update(undo)
            played = self._play(world, slot, matched, versions, undo)
        if typed and (right := self._refiled(played, versions, ask=True)):
            world.aggregates.update(undo)
            if right.unread:
                self.result.unread[slot] = right.unread
            played = self._play(world, slot, right.steps, versions, undo)
        return played

    def _decide_again(
        self, slot: Slot, steps: tuple[Step, ...], versions: Sequence[Version], *, waiving: bool
    ) -> Played:
        """Commands that nobody has touched. They break no rule that nobody was shown."""
        world, undo = self.result.world, dict[str, Any]()
        played = self._play(world, slot, steps, versions, undo)
        if played.broken and not waiving and (breach := self._not_shown(played, slot, versions)):
            world.aggregates.update(undo)
            raise breach
        if (right := self._refiled(played, versions, ask=False)) and (right.unread or waiving):
            world.aggregates.update(undo)
            if not waiving:
                raise Refused(in_words(right.unread), waivable=True)
            played = self._play(world, slot, right.steps, versions, undo)
        return played

    def _refiled(self, played: Played, versions: Sequence[Version], *, ask: bool) -> Refiled | None:
        if versions and not versions[0].slot:
            return self._refiled_from_its_origin(played, versions[0], ask=ask)
        if not versions or not played.steps or not may_move_figures(stood := versions[0], played):
            return None
        if not ask and outcome(played.events) == outcome(stood.events):
            return None
        if stood.slot == self.at:
            was = self._played_as_it_stood(versions)
        else:
            was = self._trial(self.story.order.world_before(stood.slot), versions)
        return refiled(stood, was, played, looked_up=ask and self.looked_up, ask=ask) if was else None

    def _refiled_from_its_origin(self, played: Played, stood: Version, *, ask: bool) -> Refiled | None:
        """What a figure was read for in another copy shows only in that copy's story."""
        if not self._origin or _figures(played) == _figures(stood):
            return None
        story, number = self._origin
        own = story.versions(number)[::-1]
        was = Restatement(story)._trial(story.order.world_before(own[0].slot), own)
        return refiled(stood, was, played, looked_up=False, ask=ask) if was else None

    def _not_shown(self, played: Played, slot: Slot, versions: Sequence[Version]) -> Refused | None:
        commands = [step.command for step in played.steps]
        same = [each for each in versions if [step.command for step in each.steps] == commands]
        shown = [event for version in same for event in version.events]
        if beyond(played, shown) and slot == versions[0].slot:  # An old waiver does not say how far it went.
            shown += self._as_it_stood(versions)
        return beyond(played, shown)

    def _under_an_old_reason(self, played: Played, slot: Slot, versions: Sequence[Version]) -> Refused | None:
        reasons = {step.command.get("override") for version in versions for step in version.steps}
        shown = [event for version in versions for event in version.events]
        if beyond_repeated(played, reasons, shown) and slot == versions[0].slot:
            shown += self._as_it_stood(versions)
        return beyond_repeated(played, reasons, shown)

    def _as_it_stood(self, versions: Sequence[Version]) -> Sequence[Event]:
        """What today's program makes of the slot in the history as it was."""
        played = self._played_as_it_stood(versions)
        return played.events if played else ()

    def _played_as_it_stood(self, versions: Sequence[Version]) -> Played | None:
        for event in self._old_backlog:
            self._old.apply(event)
        self._old_backlog.clear()
        return self._trial(self._old, versions)

    def _trial(self, world: World, versions: Sequence[Version]) -> Played | None:
        undo: dict[str, Any] = {}
        try:
            played = self._play(world, versions[0].slot, versions[0].steps, versions, undo)
        except KeelbookError:
            return None
        world.aggregates.update(undo)
        return played

    def _play(
        self,
        world: World,
        slot: Slot,
        steps: Sequence[Step],
        versions: Sequence[Version],
        undo: dict[str, Any],
    ) -> Played:
        """Nothing is rolled here: a die that is newly needed is owed. A refusal changes no aggregate."""
        steps = [self._adapt(world, step) for step in steps] if self._adapt else steps
        self._mint.inherit(versions, steps)
        context = SlotContext(
            world, self._mint.entry, self._mint, SlotDice(versions), today=self.story.world, undo=undo
        )
        context.lookups = self._lookups = []
        context.rest_of_story = self._rest_of_story
        try:
            return play(context, slot, steps)
        except KeelbookError:
            world.aggregates.update(undo)
            raise
        finally:
            self._mint.inherit((), ())


_AS_IT_IS = Edit()


def _figures(version: Version | Played) -> list[FigureRecorded]:
    return [event.fact for event in version.events if type(event.fact) is FigureRecorded]


def outcome(events: Iterable[Event]) -> list[object]:
    """The events without what only tells which entry recorded them."""
    return [(e.originator_id, e.stamp.place, e.stamp.day, e.stamp.battle, e.fact) for e in events]
