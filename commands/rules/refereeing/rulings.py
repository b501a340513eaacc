"""Switching the reading of a rule, from now on or since an entry."""

from commands.engine.edits import Edit, Plan
from commands.engine.fields import Name, Positive, Reason, ask
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, Order, command
from commands.engine.run import Run
from commands.rules.refereeing.corrections import ALSO, Alsos, later_edits
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, check_recorded
from ledger.model.campaign import RulingMade
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import not_one_of
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold
from projections.replay.story import Story


@command(
    "ruling",
    N_("Switch the reading of a rule, from now on or since an entry."),
    {"id": "spending-luck", "reading": "doubled", "reason": "agreed by the club"},
)
class MakeRuling(Command):
    id: Ruling = ask(N_("The ruling, as 'rules' lists it."))
    reading: Name = ask(N_("The reading that is to hold."))
    reason: Reason = ask(N_("Why."))
    since: Positive | None = ask(N_("Restate the history from this entry on."), None)
    also: Alsos = ask(ALSO, ())

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        if self.also:
            raise InvalidInput(_("Only a backdated ruling (since) can change later entries (also)."))
        if (reading := fold(self.reading)) not in self.id.readings:
            raise not_one_of(self.reading, self.id.readings, did_you_mean(reading, self.id.readings))
        run.about(CAMPAIGN, None)
        run.emit(CAMPAIGN, RulingMade(self.id, reading, self.reason))

    def plan(self, story: Story, order: Order) -> Plan | None:
        if self.since is None:
            return None
        check_recorded(self.since, story.head)
        slot = (self.since - 1, story.head + 1)
        plain = {key: value for key, value in order.written().items() if key not in ("since", "also", "date")}
        # Dated as the entry that it precedes, so that no cut by day falls at it.
        step = Step(plain, COMMAND_VERSION, story.entries[self.since].stamp.day)
        return Plan({slot: Edit((step,), target=True)} | later_edits(story, slot, self.also, self.reason))
