"""Finding the slot for an entry that does not belong at the end of the story."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date
from itertools import chain

from commands.past.later_entries import day_of
from ledger.errors import Refused
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded
from ledger.model.warband import BattleJoined
from ledger.places import END, LAST, Slot, is_in_order, slot_between, slot_number
from ledger.text.language import _
from projections.replay.history import History
from projections.replay.points import Cutter, Point, late_cut
from projections.replay.story import Story


class Placing:
    """Each method gives a slot for the next entry. None stands for the end, where it would go anyway."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.story: Story = history.story
        self.slots = self.story.order.slots
        self.entry = self.story.head + 1

    def at(self, as_of: str, *, in_turn: bool = True) -> Slot | None:
        """After whatever was given that place before."""
        slot, step = late_cut(self.history, Point.read(as_of), in_turn=in_turn).at
        if (slot, step) == END or (step == LAST and slot[0] == self.story.head):
            return None
        if step == LAST:
            return (slot[0], self.entry) if is_in_order(slot) else self.after(slot)
        earlier = [e.fact for e in self.story.slots[slot][-1].events if e.stamp.place[1] <= step]
        if any(isinstance(fact, TurnEnded | BattleBegan) for fact in earlier):
            raise Refused(
                _(
                    "That point lies inside entry {n}, which holds several commands. "
                    "Name an entry's number instead, or correct that entry.",
                    n=slot_number(slot),
                )
            )
        return self.before(slot)

    def before(self, slot: Slot) -> Slot:
        previous = self.slots[bisect_left(self.slots, slot) - 1]
        return slot_between(previous, slot, self.entry)

    def after(self, slot: Slot) -> Slot:
        return slot_between(slot, next(iter(self.following(slot)), END[0]), self.entry)

    def following(self, slot: Slot) -> Sequence[Slot]:
        return self.slots[bisect_right(self.slots, slot) :]

    def last_of_battle(self, battle: str) -> Slot | None:
        """The last entry of a late battle and its aftermath, or None if the battle was typed in its turn."""
        began = Cutter(self.history, None).battle(battle)
        if is_in_order(last := began.stamp.slot):
            return None
        assert isinstance(began.fact, BattleBegan)
        sides = {side.warband for side in began.fact.sides}
        for slot in self.following(last):
            events = self.story.slots[slot][-1].events
            if any(type(event.fact) is BattleJoined and event.originator_id in sides for event in events):
                break
            if not is_in_order(slot) and any(event.stamp.battle == began.originator_id for event in events):
                last = slot
        return last

    def last_answer(self, asking: Slot) -> Slot:
        """The entry that raised a question, or the last of the late answers that stand right after it."""
        for slot in self.following(asking):
            steps = self.story.slots[slot][-1].steps
            if is_in_order(slot) or any(step.command["do"] != "answer" for step in steps):
                break
            asking = slot
        return asking

    def day_before(self, slot: Slot) -> date | None:
        """The day of the entry that stands before the slot, or failing that of the one after it."""
        index = bisect_left(self.slots, slot)
        near = map(self.slots.__getitem__, chain(reversed(range(index)), range(index, len(self.slots))))
        return next((day_of(self.story, each) for each in near if self.story.slots[each][-1].steps), None)
