"""Switching the reading of a rule, from now on or since an entry."""

from commands.engine.fields import Entry, Label, Reason, ask
from commands.engine.orders import Order, Restating
from commands.engine.parties import Parties, Referee
from commands.engine.registry import command
from commands.engine.run import Run
from commands.past.edits import Edit, Plan
from commands.past.later_entries import day_of
from commands.past.placing import Placing
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, check_recorded
from ledger.model.campaign import RulingMade
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import not_one_of
from ledger.places import Slot, is_in_order
from ledger.streams import CAMPAIGN
from ledger.text.language import N_
from ledger.text.spelling import did_you_mean, fold
from projections.replay.history import History
from projections.rulebook.rulings import reading_name


@command(
    "ruling",
    N_("Switch the reading of a rule, from now on or since an entry."),
    {"id": "spending-luck", "reading": "doubled", "reason": "agreed by the club"},
)
class MakeRuling(Restating):
    id: Ruling = ask(N_("The ruling, as the rules list it."))
    reading: Label = ask(N_("The reading that is to hold."))
    reason: Reason = ask(N_("Why."))
    since: Entry | None = ask(N_("Restate the history from this entry on."), None)

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        known = self.id.readings
        if (reading := fold(self.reading)) not in known:
            raise InvalidInput(
                not_one_of(self.reading, known, did_you_mean(reading, known)).message,
                path=("reading",),
                plain=not_one_of(self.reading, (reading_name(self.id, each) for each in known)).message,
            )
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, RulingMade(self.id, reading, self.reason))

    def plan(self, history: History, order: Order) -> Plan | None:
        if self.since is None:
            return None
        story = history.story
        check_recorded(self.since, story.head)
        # It is dated as the entry that it precedes, so that no cut by day falls at it.
        slot: Slot = self.since - 1, story.head + 1
        day, stands = story.entries[self.since].stamp.day, story.slot_of.get(self.since)
        if stands and not is_in_order(stands) and "since" not in story.entry(self.since).step.command:
            slot, day = Placing(history).before(stands), day_of(story, stands)
        plain = {key: value for key, value in order.written().items() if key not in ("since", "date")}
        return Plan({slot: Edit((Step(plain, COMMAND_VERSION, day),), target=True)}, reason=self.reason)
