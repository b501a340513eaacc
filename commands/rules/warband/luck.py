"""Luck, and the Aristocrat's hand in it."""

from commands.engine.fields import Entry, Name, Positive, Reason, ask, at_field
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command
from commands.engine.run import Run
from commands.rules.refereeing.compensation import MAKES_UP_FOR, check_made_up_for
from ledger.errors import InvalidInput, MissingChoice
from ledger.model.vocabulary import Source, Status
from ledger.model.warband import LuckMoved
from ledger.text.language import N_, _
from projections.warband.luck import bounded, doubler


def move_luck(
    run: Run,
    warband: str,
    points: int,
    cause: str,
    source: Source,
    *,
    subject: str | None = None,
    text: str | None = None,
    makes_up_for: int | None = None,
) -> None:
    """Every gain and loss of Luck passes through here. A loss is negative, and not yet doubled."""
    aristocrat = doubler(run.world, run, warband, cause) if points < 0 else None
    change, shortfall = bounded(run, run.world.warband(warband).luck, points * 2 if aristocrat else points)
    noted = (Status.CAPTIVE, Status.WOUNDED, Status.DEAD)
    despite = aristocrat.status if aristocrat and aristocrat.status in noted else None
    doubled_by = aristocrat.id if aristocrat else None
    run.emit(
        warband, LuckMoved(change, cause, source, subject, text, doubled_by, despite, shortfall, makes_up_for)
    )


@command(
    "luck",
    N_("Gain, spend or lose Luck."),
    {"warband": "Sea Hounds", "lose": 1, "reason": "fled the field"},
)
class Luck(Command):
    warband: Name = ask(N_("The warband."))
    reason: Reason = ask(N_("Why."))
    gain: Positive | None = ask(N_("Points gained."), None)
    spend: Positive | None = ask(N_("Points spent."), None)
    lose: Positive | None = ask(N_("Points lost, before any doubling."), None)
    makes_up_for: Entry | None = ask(MAKES_UP_FOR, None)

    def parties(self) -> Parties:
        return EitherSide(self.warband)

    @at_field(luck="spend")
    def carry_out(self, run: Run) -> None:
        ways = ("gain", "spend", "lose")
        given = {cause: points for cause in ways if (points := getattr(self, cause))}
        if len(given) != 1:
            exact = _("Give exactly one of gain, spend and lose.")
            plain = _("Give the Luck that is gained, spent or lost: one of the three.")
            raise InvalidInput(exact, plain=plain) if given else MissingChoice(ways, exact, plain=plain)
        ((cause, points),) = given.items()
        check_made_up_for(run, self.makes_up_for)
        warband = run.about_warband(self.warband)
        if cause == "spend" and points > warband.luck:
            message = _(
                "{warband} has {luck} Luck and cannot spend {n}.",
                warband=warband.name,
                luck=warband.luck,
                n=points,
            )
            run.forbid("luck", message, extent=points - warband.luck)
        move_luck(
            run,
            warband.id,
            points if self.gain else -points,
            cause,
            Source.ADJUSTMENT,
            text=self.reason,
            makes_up_for=self.makes_up_for,
        )
