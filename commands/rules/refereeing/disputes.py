"""Raising a dispute about an entry, and settling it."""

from commands.engine.fields import Entry, Reason, ask
from commands.engine.parties import Anyone, Parties, Referee
from commands.engine.registry import Command, command
from commands.engine.run import Run
from ledger.errors import Refused, check_recorded
from ledger.model.dispute import DisputeRaised, DisputeSettled
from ledger.streams import DISPUTE
from ledger.text.language import N_, _


@command(
    "dispute", N_("Put a quarrel about an entry on the record."), {"entry": 7, "claim": "the die was a 4"}
)
class Dispute(Command):
    may_be_late = False

    entry: Entry = ask(N_("The entry in dispute."))
    claim: Reason = ask(N_("What is claimed."))

    def parties(self) -> Parties:
        return Anyone()

    def carry_out(self, run: Run) -> None:
        check_recorded(self.entry, run.stamp.number - 1)
        dispute = run.names.mint(DISPUTE, str(self.entry))
        run.about(dispute, None)
        run.emit(dispute, DisputeRaised(self.entry, self.claim))


@command(
    "settle",
    N_("Record the verdict on a dispute. To change figures, follow it with a correction or a ruling."),
    {"dispute": 44, "verdict": "the entry stands"},
)
class Settle(Command):
    may_be_late = False

    dispute: Entry = ask(N_("The number of the entry that raised the dispute."))
    verdict: Reason = ask(N_("The verdict."))

    def parties(self) -> Parties:
        return Referee()

    def carry_out(self, run: Run) -> None:
        disputes = run.world.disputes()
        # When history is restated, a verdict must not pass to another dispute.
        meant = run.names.step.names.get(DISPUTE)
        # People also name the entry that is in dispute, which serves if only one dispute about it is open.
        found = [each for each in disputes if each.raised_in == self.dispute] or [
            each for each in disputes if each.entry == self.dispute and each.verdict is None
        ]
        if meant:
            found = [each for each in disputes if each.id == meant]
        if len(found) != 1:
            still_open = ", ".join(str(each.raised_in) for each in disputes if each.verdict is None)
            raise Refused(
                _(
                    "Entry {n} did not raise a dispute. Open disputes: {open}.",
                    n=self.dispute,
                    open=still_open or "-",
                )
            )
        (dispute,) = found
        run.names.bound[DISPUTE] = dispute.id
        run.about(dispute.id, None)
        if dispute.settled_in:
            run.forbid("dispute", _("That dispute was settled in entry {n}.", n=dispute.settled_in))
        run.emit(dispute.id, DisputeSettled(dispute.raised_in, self.verdict))
