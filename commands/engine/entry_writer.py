"""Turning commands into entries on a draft of the story. The caller stores the events, or drops them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from attrs import Factory, define, evolve

from commands.advice import noticing
from commands.advice.aftermath_order import with_better_order
from commands.advice.answered import refuse_if_answered
from commands.advice.doubts import Doubt, FatalAnswer, SameGame, WhereItBelongs
from commands.advice.unconfirmed import with_unconfirmed
from commands.engine.dice_source import Roller, SlotDice
from commands.engine.draft import Draft
from commands.engine.limits import check_changes
from commands.engine.names import Mint
from commands.engine.orders import Order, Restating, read_order
from commands.engine.permissions import Player, check_book, check_fields, check_undo
from commands.engine.play import Played, play
from commands.engine.receipts import Receipt, receipt, without_settled
from commands.engine.run import SlotContext
from commands.past.edits import Edit, Plan
from commands.past.late import ScriptsGames, late_slot
from commands.past.later_entries import with_later
from commands.past.placing import Placing
from commands.past.previews import judged
from commands.past.restating import Restatement, outcome
from ledger.entries import COMMAND_VERSION, EntryRecorded, Step
from ledger.errors import InvalidInput, KeelbookError, MissingField, Refused, UnknownName
from ledger.events import Stamp
from ledger.model.confirmation import Seen
from ledger.places import Slot
from ledger.text.language import _
from ledger.text.phrases import Phrase
from projections.record.restatements import restating_in_words
from projections.replay.history import History
from projections.replay.points import THE_END


@define
class _LateEntries:
    """Consecutive late commands. Later entries are decided again once, and recorded with the last."""

    restatement: Restatement
    lines: dict[Slot, int | None] = Factory(dict)
    last_receipt: int = 0


class EntryWriter:
    def __init__(
        self,
        history: History,
        now: datetime,
        roller: Roller | None,
        player: Player | None = None,
        *,
        by_link: bool = False,
    ) -> None:
        """`now` is local time, so that its date is the club's. Without a `roller` nothing is rolled."""
        self.draft = Draft(history, by_link=by_link)
        self.story = self.draft.story
        self.now = now.replace(microsecond=0)
        self.roller = roller
        self.player = player
        self.day: date = now.date()
        self.as_typed: Step | None = None
        """For a command out of a letter: its day, and what its names meant where it was typed."""
        self.receipts: list[Receipt] = []
        self.doubts: list[Doubt] = []
        """What a person would be asked, about a command that was refused too."""
        self._line = 1
        self._games = ScriptsGames(self.day)
        self._late: _LateEntries | None = None
        self._commands = self._changes = 0

    def has_key(self, raw: Any) -> bool:
        return isinstance(raw, Mapping) and isinstance(raw.get("key"), str) and raw["key"] in self.story.keys

    def record(self, raw: Any, line: int | None = None) -> None:
        """`line` is what an error will call the command."""
        try:
            order = read_order(raw)
            if (first := self.story.keys.get(order.common.key or "")) is not None:
                self.day = self.story.entries[first].stamp.day
                self.receipts.append(self._repeat(first))
            else:
                self._record(order, line)
        except KeelbookError as error:
            error.line = error.line or line
            raise

    def finish(self) -> list[Receipt]:
        """A receipt for each command."""
        self._judge_late_entries()
        return [without_settled(told, self.story.world) for told in self.receipts]

    def _record(self, order: Order, line: int | None) -> None:
        if self.player:
            check_fields(self.player, order, self.story.world)
        order.command.check_when_typed(self.story)
        self._line, earlier = line or 1, len(self.doubts)
        order = self._in_its_turn(order) if order.command.do == "battle" else self._in_its_battle(order)
        slot = self._late and late_slot(self.draft, order, self._late.restatement.result.world)
        if not slot:
            self._judge_late_entries()
            slot = late_slot(self.draft, order, self.story.world)
        if order.command.do == "battle":
            self._doubt(noticing.same_game(self.story, order, slot))
        self._doubt(noticing.day_to_come(order, self.now.date()))
        if slot:
            told = self._place(order, slot, line)
        elif isinstance(order.command, Restating) and (
            plan := order.command.plan(self.draft.history(), order)
        ):
            told = self._restate(order, plan)
        else:
            told = self._append(order)
        self._games.note(order, self.story.versions(told.entry), is_late=bool(slot))
        self.receipts.append(_with_doubts(told, self.doubts[earlier:], at_the_end=not slot))

    def _doubt(self, *doubts: Doubt | None) -> None:
        self.doubts += [evolve(each, line=self._line) for each in doubts if each]

    def _in_its_turn(self, order: Order) -> Order:
        """A battle goes where its day puts it. Where the day leaves that open, it stays at the end."""
        day = self._games.day_of(order, self.day)
        if not day or not (doubt := noticing.turn_of_a_game(self.story, order, day)):
            return order
        self._doubt(doubt)
        as_of = next((each.as_of for each in doubt.place.choices if each.by_its_day), None)
        common = evolve(order.common, date=day) if as_of else order.common
        return evolve(order, common=common, past=evolve(order.past, as_of=as_of))

    def _in_its_battle(self, order: Order) -> Order:
        if not self._games.late:
            return order
        world = self._late.restatement.result.world if self._late else self.story.world
        return self._games.with_its_battle(order, noticing.warbands_named(order, world), self.story)

    def _step(self, order: Order, day: date) -> Step:
        return evolve(self.as_typed or Step({}, COMMAND_VERSION, day), command=order.written())

    def _append(self, order: Order) -> Receipt:
        if order.past.also or order.past.who:
            raise InvalidInput(
                _("Only a late entry (as_of) or a backdated ruling (since) can change later entries (also)."),
                plain=_("Only a late entry or a backdated ruling can change later entries."),
            )
        number, world, book = self.story.head + 1, self.story.world, self.story.world.campaign.book
        context = SlotContext(world, number, Mint(number), SlotDice(), self.roller)
        covered = order.command.covers(self.story)
        seen = None if covered is None else Seen(covered, by_player=self.player is not None)
        step = evolve(self._step(order, self.day), seen=seen)
        if order.command.do == "battle":  # Its aftermath may be tried in another order, starting from here.
            self.story.order.leave_milestone((number, 0), world)
        may_go_earlier = (
            order.command.may_be_late and order.past.as_of is None and order.command.do != "battle"
        )
        try:
            played = play(context, (number, 0), [step], [order], self.player)
        except KeelbookError as error:
            if isinstance(error, Refused):
                refuse_if_answered(order, self.story)
            if may_go_earlier and not isinstance(error, MissingField):
                self._doubt(hint := noticing.refused_too_late(self.story, order))
                error.message += f" {hint.words}" if hint and isinstance(error, Refused) else ""
            raise
        if self.player:
            check_book(book, world.campaign.book)
        stamp = self._stamp(number, played)
        self.draft.add(stamp, EntryRecorded(played.steps[0], self.now), played.events, world)
        told = receipt(number, order.command.do, played.events, world, totals=True)
        self._doubt(*noticing.in_the_outcome(order, played.events, book, world))
        if may_go_earlier and played.events:
            self._doubt(noticing.overtaken(self.story, played.events))
        return with_unconfirmed(with_better_order(told, self.draft, played.events), played.events, self.story)

    def _place(self, order: Order, slot: Slot, line: int | None) -> Receipt:
        late = self._late = self._late or _LateEntries(Restatement(self.story.fork()))
        number, restatement, past = self.story.head + 1, late.restatement, order.past
        step = self._step(order, Placing(self.draft.history()).day_before(slot) or self.day)
        reason = order.common.note or Phrase.KEPT_AFTER_A_LATE_ENTRY.code
        edits = restatement.edits | {slot: Edit((step,), target=True)}
        edits = with_later(restatement.story, edits, past.also, reason)
        restatement.add(number, edits, reason if past.keep_all else None, past.who)
        try:
            book = restatement.run(before=slot).world.campaign.book
            played = restatement.insert(slot, order, self.roller, self.player)
        except UnknownName as error:  # Today's sheets may well have the name.
            if past.as_of is not None:
                error.message += " " + _(
                    "Names are read as they stood at as_of {as_of}.", as_of=f'"{past.as_of}"'
                )
            raise
        late.lines[slot], late.last_receipt = line, len(self.receipts)
        record = EntryRecorded(evolve(step, command=order.in_full()), self.now, late=True, continued=True)
        self.draft.rewrite(self._stamp(number, played), record, {slot: played}, self.story.world)
        self._doubt(*noticing.in_the_outcome(order, played.events, book, restatement.result.world))
        return receipt(number, order.command.do, played.events, restatement.result.world, totals=True)

    def _judge_late_entries(self) -> None:
        late, self._late = self._late, None
        if late is None:
            return
        *earlier, last = late.lines
        try:
            seen = judged(late.restatement, self.story.slots.keys() & late.lines)
        except KeelbookError as error:
            error.line = late.lines.get(late.restatement.at or last, late.lines[last])
            raise
        restated, slots = late.restatement.result, self.story.slots
        rewritten = dict(restated.rewritten)
        for slot in earlier:
            if outcome(rewritten[slot].events) == outcome(slots[slot][-1].events):
                del rewritten[slot]
        stamp, record = self.draft.take_back_last()
        self.draft.rewrite(stamp, record.changed(continued=False), rewritten, restated.world)
        told = self.receipts[late.last_receipt]
        lines = (*told.lines, *restating_in_words(self.story, stamp.entry))
        self.receipts[late.last_receipt] = evolve(told, lines=lines, preview=seen)

    def _stamp(self, number: int, played: Played) -> Stamp:
        """For the entry's own row. It also counts the command's changes, and notes its day for the next."""
        self._commands += 1
        self._changes += len(played.events)
        check_changes(self._changes, self._commands)
        first = played.events[0].stamp if played.events else Stamp(number, ((number, 0), 0), self.day)
        self.day = first.day
        return first if first.slot == (number, 0) else evolve(first, place=((number, 0), 0))

    def _restate(self, order: Order, plan: Plan) -> Receipt:
        if self.player:
            check_undo(self.player, self.story, plan, order.past.also)
        number, past, restatement = self.story.head + 1, order.past, Restatement(self.story)
        edits = with_later(self.story, plan.edits, past.also, plan.reason)
        restatement.add(number, edits, plan.reason if past.keep_all else None, past.who)
        restatement.looked_up = plan.looked_up
        seen = judged(restatement, asked_by=order)
        record = EntryRecorded(Step(order.in_full(), COMMAND_VERSION, self.day), self.now, undoes=plan.undoes)
        record = record.changed(
            twins=plan.twins, takes_back=plan.takes_back, restores=plan.restores, judges=bool(plan.takes_back)
        )
        self.day = order.common.date or self.day
        stamp = Stamp(number, ((number, 0), 0), self.day)
        self.draft.rewrite(stamp, record, restatement.result.rewritten, restatement.result.world)
        return evolve(self._receipt_of(number), preview=seen)

    def _repeat(self, number: int) -> Receipt:
        first = evolve(self._receipt_of(number), repeated=True)
        if len(versions := self.story.versions(number)) < 2:
            return first
        if (latest := versions[-1]).steps:
            since = _("Since then, #{n} has restated it.", n=latest.entry)
        else:
            since = _("Since then, #{n} has made it void.", n=latest.entry)
        return evolve(first, lines=(*first.lines, since))

    def _receipt_of(self, number: int) -> Receipt:
        record, story = self.story.entry(number), self.story
        do, own = record.step.command["do"], story.versions(number)[:1]
        told = receipt(number, do, own[0].events if own else (), story.world, totals=False)
        if not record.restates:
            return told
        lines = (*told.lines, *restating_in_words(story, number))
        if record.late:
            return evolve(told, lines=lines)
        events = [event for each in record.rewrites for event in story.versions(each.number)[-1].events]
        return evolve(receipt(number, do, events, story.world, totals=False), lines=lines)


def _with_doubts(told: Receipt, doubts: Sequence[Doubt], *, at_the_end: bool) -> Receipt:
    """Nobody can be asked about a script, so its receipt says what the question would have been."""
    for doubt in (each for each in doubts if not isinstance(each, FatalAnswer)):
        told = evolve(told, lines=(*told.lines, doubt.words))
        if isinstance(doubt, SameGame):
            told = evolve(told, twin=doubt.battle)
        elif isinstance(doubt, WhereItBelongs) and at_the_end:
            told = evolve(told, belongs=next(each for each in doubt.place.choices if each.as_of != THE_END))
    return told
