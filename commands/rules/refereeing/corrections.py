"""Correcting an entry. Nothing is edited: the correction is a new entry that restates the history."""

from commands.engine.fields import Entry, Reason, ask
from commands.engine.orders import Order, Replacements, Restating
from commands.engine.parties import Parties, Referee
from commands.engine.registry import command
from commands.past.edits import Edit, Plan
from commands.past.later_entries import slot_of, steps_for
from commands.past.placing import Placing
from ledger.errors import Refused
from ledger.model.vocabulary import Term
from ledger.places import Slot, slot_number
from ledger.text.language import N_, _
from projections.replay.history import History


class Insertion(Term):
    BEFORE = "before", N_("before")
    AFTER = "after", N_("after")


@command(
    "correct",
    N_("Amend or void an entry, or insert commands beside it, however far back."),
    {
        "entry": 11,
        "with": [{"do": "loot", "warband": "Чёрная лилия", "gold": 35}],
        "reason": "misread the dice",
    },
)
class Correct(Restating):
    entry: Entry = ask(N_("The entry to correct."))
    with_: Replacements = ask(N_("The commands that replace it; [] voids it."))
    reason: Reason = ask(N_("Why."))
    insert: Insertion | None = ask(
        N_("Leave the entry as it is, and put the commands before or after it."), None
    )
    looked_up: bool = ask(N_("The book gives the same figures for the new die, item or rank."), False)

    def parties(self) -> Parties:
        return Referee()

    def plan(self, history: History, order: Order) -> Plan:
        story = history.story
        slot = slot_of(story, self.entry)
        new = steps_for(story, slot, self.with_)
        if not new and (self.insert or not story.slots[slot][-1].steps):
            raise Refused(_("That would change nothing in entry {n}.", n=self.entry))
        if self.insert:
            slot = self._beside(slot, Placing(history))
        return Plan(
            {slot: Edit(new, keep=order.common.override, target=True)},
            reason=self.reason,
            looked_up=self.looked_up,
        )

    def _beside(self, slot: Slot, placing: Placing) -> Slot:
        """What is inserted has a slot of its own, after anything that was inserted there before."""
        if self.insert is Insertion.BEFORE:
            return placing.before(slot)
        for later in placing.following(slot):
            asked = placing.story.entry(slot_number(later)).step.command
            if (asked.get("insert"), asked.get("entry")) != (self.insert, self.entry):
                break
            slot = later
        return placing.after(slot)
