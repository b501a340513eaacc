"""Turning commands into entries on a draft of the story. The caller stores the events, or drops them."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

from attrs import evolve

from commands.engine.dice_source import Roller, SlotDice
from commands.engine.edits import Plan
from commands.engine.names import Mint
from commands.engine.permissions import Player, check_book, check_fields, check_undo
from commands.engine.play import play
from commands.engine.receipts import Blocked, Receipt, preview, receipt
from commands.engine.registry import Order, read_order
from commands.engine.restating import Restatement
from commands.engine.run import SlotContext
from commands.engine.sizes import check_changes, check_entry
from ledger.entries import COMMAND_VERSION, EntryRecorded, Rewrite, Step
from ledger.events import Event, Retracted, Stamp
from ledger.streams import ENTRIES
from ledger.text.language import _
from projections.record.log import restating_in_words
from projections.replay.story import Story
from projections.replay.world import World


class EntryWriter:
    def __init__(
        self, story: Story, now: datetime, roller: Roller | None, player: Player | None = None
    ) -> None:
        """`now` is local time, so that its date is the club's. Without a `roller` nothing is rolled."""
        self.story = story.fork()
        self.now = now.replace(microsecond=0)
        self.roller = roller
        self.player = player
        self.day: date = now.date()
        self.events: list[Event] = []
        self.restated = False
        self._commands = self._changes = 0

    def has_key(self, raw: Any) -> bool:
        return isinstance(raw, Mapping) and isinstance(raw.get("key"), str) and raw["key"] in self.story.keys

    def record(self, raw: Any) -> Receipt:
        order = read_order(raw)
        if (first := self.story.keys.get(order.common.key or "")) is not None:
            self.day = self.story.entries[first].stamp.day
            return self._repeat(first)
        number = self.story.head + 1
        step = Step(order.written(), COMMAND_VERSION, self.day)
        if self.player:
            check_fields(order)
        if (plan := order.command.plan(self.story, order)) is not None:
            if self.player:
                check_undo(self.player, self.story, plan)
            return self._restate(number, order, step, plan)
        world, book = self.story.world, self.story.world.campaign.book
        played = play(
            SlotContext(world, number, Mint(number), SlotDice(), self.roller),
            (number, 0),
            [step],
            [order],
            self.player,
        )
        self._commands += 1
        self._changes += len(played.events)
        check_changes(self._changes, self._commands)
        if self.player:
            check_book(book, world.campaign.book)
        stamp = played.events[0].stamp if played.events else Stamp(number, (number, 0, 0), self.day)
        self.day = stamp.day
        self._add(stamp, EntryRecorded(played.steps[0], self.now), played.events, world)
        told = receipt(number, order.command.do, played.events, world, totals=True)
        if order.common.date and order.common.date > self.now.date():
            doubt = _("It is dated {day}, which has not come yet. If that is a typo, undo it.", day=stamp.day)
            return evolve(told, lines=(*told.lines, doubt))
        return told

    def _repeat(self, number: int) -> Receipt:
        first = evolve(self._receipt_of(number), repeated=True)
        if len(versions := self.story.slots.get((number, 0), ())) < 2:
            return first
        if (latest := versions[-1]).steps:
            since = _("Since then, #{n} has restated it.", n=latest.entry)
        else:
            since = _("Since then, #{n} has made it void.", n=latest.entry)
        return evolve(first, lines=(*first.lines, since))

    def _restate(self, number: int, order: Order, step: Step, plan: Plan) -> Receipt:
        restated = Restatement(self.story, number, plan.edits).run()
        seen = preview(self.story, restated, plan)
        if order.command.do == "correct" and order.common.date and not seen.retold:
            hint = _("This date is the correction's own. To move the entry, give date in its new command.")
            seen = evolve(seen, warnings=(*seen.warnings, hint))
        if restated.blocks:
            raise Blocked(seen)
        day = self.day = order.common.date or self.day
        events: list[Event] = []
        for slot, played in restated.rewritten.items():
            old = self.story.slots[slot][-1].events if slot in self.story.slots else ()
            retraction = Stamp(number, (*slot, 0), day)
            events += [
                Event(s, 0, retraction, Retracted()) for s in dict.fromkeys(e.originator_id for e in old)
            ]
            events += played.events
        rewrites = tuple(Rewrite(slot, played.steps) for slot, played in restated.rewritten.items())
        record = EntryRecorded(step, self.now, restates=True, rewrites=rewrites, undoes=plan.undoes)
        self._add(Stamp(number, (number, 0, 0), day), record, events, restated.world)
        self.restated = True
        return evolve(self._receipt_of(number), preview=seen)

    def _add(self, stamp: Stamp, record: EntryRecorded, events: Iterable[Event], world: World) -> None:
        lengths = self.story.lengths
        numbered = [Event(ENTRIES, stamp.entry, stamp, record)]
        for event in events:
            version = lengths[event.originator_id] = lengths.get(event.originator_id, 0) + 1
            numbered.append(Event(event.originator_id, version, event.stamp, event.fact))
        check_entry(numbered, restates=record.restates)
        self.story.add(numbered, world)
        self.events += numbered

    def _receipt_of(self, number: int) -> Receipt:
        record, story = self.story.entry(number), self.story
        do = record.step.command["do"]
        if not record.restates:
            return receipt(number, do, story.slots[number, 0][0].events, story.world, totals=False)
        events = [event for rewrite in record.rewrites for event in story.slots[rewrite.slot][-1].events]
        own = story.slots[story.slot_of[number]][-1].events if number in story.slot_of else ()
        lines = (
            *receipt(number, do, own, story.world, totals=False).lines,
            *restating_in_words(story, number),
        )
        return evolve(receipt(number, do, events, story.world, totals=False), lines=lines)
