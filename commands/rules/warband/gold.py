"""The purse: paying, loot with the Treasurer's share, and plain adjustments."""

from typing import Any

from commands.engine.fields import Amount, Entry, Name, Reason, Signed, ask, at_field
from commands.engine.parties import EitherSide, Owner, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.refereeing.compensation import MAKES_UP_FOR, check_made_up_for
from commands.rules.warband.abilities import wait_for_newcomers
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import InjuryResolved, OfficerDied
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Source
from ledger.model.warband import GoldMoved
from ledger.references import OfficerId, WarbandId
from ledger.text.language import N_, _
from projections.warband.readiness import hindrance, holder_at_start, missed_the_fight


def check_purse(run: Run, warband: str, price: int) -> None:
    purse = run.world.warband(warband)
    if price > max(purse.gold, 0):
        message = _(
            "{warband} has {gold} gold and cannot pay {price}.",
            warband=purse.name,
            gold=purse.gold,
            price=price,
        )
        run.forbid("purse", message, extent=price - purse.gold)


def pay(run: Run, warband: str, price: int, cause: str, source: Source, **grounds: Any) -> None:
    """Every charge passes through here. `grounds` are further fields of GoldMoved."""
    check_purse(run, warband, price)
    run.emit(warband, GoldMoved(-price, cause, source, **grounds))


@command(
    "loot",
    N_("Add a battle's loot to the purse. A Treasurer adds two dice."),
    {"warband": "Sea Hounds", "gold": 30},
    dice=(Purpose.TREASURER,),
)
class Loot(Command):
    warband: Name = ask(N_("The warband."))
    gold: Amount = ask(N_("The loot by your book, without the Treasurer's share."), called=N_("loot"))

    def parties(self) -> Parties:
        return EitherSide(self.warband)

    def carry_out(self, run: Run) -> None:
        warband = run.about_warband(self.warband).id
        wait_for_newcomers(run, warband, Ability.TREASURER, run.dice.has(Purpose.TREASURER, warband))
        run.emit(warband, GoldMoved(self.gold, "loot", Source.BOOK))
        if _has_had_share(run, warband) and run.reading(Ruling.TREASURER_SHARE) == "once-a-battle":
            run.pass_over(Purpose.TREASURER, Unused.SHARE_TAKEN)
        else:
            run.attempt(TreasurersShare(warband), warband, warband)


def _has_had_share(run: Run, warband: str) -> bool:
    """Whether the Treasurer's share of this battle's loot is paid, or is owed already."""
    owed = [question.battle for question in run.questions(warband, None, TreasurersShare.name)]
    return run.battle is not None and run.battle.id in (*owed, *run.world.warband(warband).shared_after)


@procedure("treasurer", dice=(Purpose.TREASURER,), either_side=True)
class TreasurersShare(Procedure):
    warband: WarbandId
    earned_by: OfficerId | None = None
    """Kept while the dice are owed, so that what befalls him later cannot take the share away."""

    def carry_out(self, run: Run) -> None:
        self.earned_by = self.earned_by or self._able_treasurer(run)
        if self.earned_by:
            share = run.roll(Purpose.TREASURER, self.warband) + run.roll(Purpose.TREASURER, self.warband)
            run.emit(self.warband, GoldMoved(share, "treasurer", Source.SUPPLEMENT, self.earned_by))

    def _able_treasurer(self, run: Run) -> str | None:
        """The Treasurer, unless he is a captive or must miss the next battle for any reason."""
        if run.battle and run.figure("loot.before_injuries"):
            fallen = holder_at_start(run.world, run.battle, self.warband, Ability.TREASURER)
            if fallen and fallen.id in run.battle.out and not missed_the_fight(fallen, run.battle):
                return fallen.id  # Even if his injury was typed first.
        treasurer = run.world.holder(self.warband, Ability.TREASURER)
        if why := hindrance(treasurer):
            run.pass_over(Purpose.TREASURER, why)
            return None
        assert treasurer
        if run.questions(self.warband, treasurer.id, "injury") and not run.figure("loot.before_injuries"):
            run.ask("treasurer-injury")
        return treasurer.id


def settle_waiting_shares(run: Run) -> None:
    """So that the order in which loot and injuries are typed cannot decide the share."""
    for event in tuple(run.events):
        if isinstance(event.fact, InjuryResolved | OfficerDied):
            officer = run.world.officer(event.originator_id)
            if officer.ability is Ability.TREASURER and not run.questions(
                officer.warband, officer.id, "injury"
            ):
                for question in run.questions(officer.warband, None, TreasurersShare.name):
                    if question.need == "treasurer-injury":
                        run.resume(question, officer.warband)


@command(
    "adjust",
    N_("Add gold to the purse or take it out, for any other reason."),
    {"warband": "Sea Hounds", "gold": -15, "reason": "harbour dues"},
)
class Adjust(Command):
    warband: Name = ask(N_("The warband."))
    gold: Signed = ask(N_("The change: negative to pay."))
    reason: Reason = ask(N_("Why."))
    makes_up_for: Entry | None = ask(MAKES_UP_FOR, None)

    def parties(self) -> Parties:
        return Owner(self.warband)

    @at_field(purse="gold")
    def carry_out(self, run: Run) -> None:
        check_made_up_for(run, self.makes_up_for)
        warband = run.about_warband(self.warband).id
        pay(
            run,
            warband,
            -self.gold,
            "adjust",
            Source.ADJUSTMENT,
            text=self.reason,
            makes_up_for=self.makes_up_for,
        )
