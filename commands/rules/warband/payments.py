"""Gold that one warband hands to another."""

from typing import Any

from commands.engine.fields import Name, Positive, Reason, ask, at_field, missing
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.warband.gold import pay
from ledger.errors import InvalidInput, Refused
from ledger.model.vocabulary import Source
from ledger.model.warband import GoldMoved
from ledger.text.language import N_, _
from ledger.text.spelling import quoted


@command(
    "pay",
    N_("Pay gold to another warband, also as the compensation for a surrender."),
    {"warband": "Sea Hounds", "to": "Zeeleeuwen", "gold": 10, "reason": "a wager"},
)
class Pay(Command):
    warband: Name = ask(N_("The warband that pays."))
    to: Name = ask(N_("The warband that is paid."))
    gold: Positive = ask(N_("How much gold."))
    reason: Reason | None = ask(N_("What it is for. A compensation needs no reason."), None)
    compensation: bool = ask(N_("It is the compensation for a surrender."), False)

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field(purse="gold")
    def carry_out(self, run: Run) -> None:
        payer, payee = run.warband(self.warband).id, run.warband(self.to).id
        if payer == payee:
            raise InvalidInput(_("Name two different warbands."), path=("to",))
        # Any other payment is no part of a battle, unless it names one.
        run.about(payer, payer if self.compensation else None)
        words: dict[str, Any]
        if self.compensation:
            check_compensation(run, payer, payee)
            paid, received, words = "compensation-paid", "compensation-received", {"remark": self.reason}
        elif self.reason:
            paid, received, words = "paid", "received", {"text": self.reason}
        else:
            raise missing(self, "reason")
        pay(run, payer, self.gold, paid, Source.ADJUSTMENT, subject=payee, **words)
        run.emit(payee, GoldMoved(self.gold, received, Source.ADJUSTMENT, payer, **words))


def check_compensation(run: Run, payer: str, payee: str) -> None:
    """The Luck for a surrender goes only to a side that takes nothing for it, so it cannot have both."""
    names = {"payer": run.world.name(payer), "payee": run.world.name(payee)}
    surrenders = run.battle.surrenders if run.battle else ()
    surrender = next((each for each in surrenders if (each.by, each.to) == (payer, payee)), None)
    if not (run.battle and surrender):
        message = _("No surrender of {payer} to {payee} is recorded. Name the battle that has it.", **names)
        raise Refused(message, path=("compensation",))
    if not surrender.compensated:
        message = _(
            "The surrender in {battle} is recorded without compensation, which earns {payee} Luck. "
            "Have that entry corrected first.",
            battle=quoted(run.battle.name),
            payee=names["payee"],
        )
        raise Refused(message, path=("compensation",))
