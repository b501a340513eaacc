"""The injury roll, with the Surgeon and the Dodger.

The supplement gives two results of the table: 1 is death and 2 a serious wound. The rest are the book's.
"""

from attrs import frozen

from commands.fields import Games, Name, ask
from commands.registry import Command, Procedure, command, procedure
from commands.rules.abilities import wait_for_newcomers
from commands.rules.answer import continue_with
from commands.rules.succession import die
from commands.run import Pause, Run
from ledger.dice import Purpose, Unused
from ledger.errors import InvalidInput
from ledger.language import N_, _
from ledger.officer import InjuryResolved, LastingInjury, Officer
from ledger.roster import InjuryLasted
from ledger.rulings import Ruling
from ledger.vocabulary import Ability, Characteristic, Outcome
from projections.readiness import holder_at_start, missed_the_fight

DEATH, SERIOUS_WOUND, TOP_RESULT = 1, 2, 6
SURGEON_NEEDS = DODGER_NEEDS = 5
DICE = (Purpose.INJURY, Purpose.SURGEON, Purpose.DODGER)
OUTCOME = N_("What your injury table says of a final result of 3 or more.")
MISSES = N_("The games that he must miss for a wound, from your book.")
LASTING = N_("The lasting injury that your book gives him.")
LOWERS = N_("The characteristic that it makes one step worse.")


@command(
    "injury",
    N_("Roll on the injury table for an officer who went out."),
    {"officer": "Reed", "dice": {"injury": 1, "surgeon": 5}, "misses": 1},
    dice=(*DICE, Purpose.SAVE),
)
class Injury(Command):
    officer: Name = ask(N_("The officer."))
    outcome: Outcome | None = ask(OUTCOME, None)
    misses: Games | None = ask(MISSES, None)
    lasting: Name | None = ask(LASTING, None)
    lowers: Characteristic | None = ask(LOWERS, None)

    def carry_out(self, run: Run) -> None:
        if self.lowers and not self.lasting:
            raise InvalidInput(_("The field lowers goes only with lasting."))
        officer = run.officer(self.officer)
        run.pass_over(
            Purpose.SAVE, Unused.BATTLE_ONLY if officer.ability is Ability.ZEALOT else Unused.NO_HOLDER
        )
        owed = run.questions(officer.warband, officer.id, InjuryRolls.name)
        if run.common.battle:
            owed = [
                question for question in owed if question.battle == run.names.battle(run.common.battle).id
            ]
        run.about(officer.id, officer.warband, owed[0].battle if owed else None)
        if owed:
            given = {
                "outcome": self.outcome,
                "misses": self.misses,
                "lasting": self.lasting,
                "lowers": self.lowers,
            }
            continue_with(run, owed[0], officer.warband, {k: v for k, v in given.items() if v is not None})
            return
        last = " " + _("His last one is entry {n}.", n=officer.injured_in) if officer.injured_in else ""
        run.forbid(
            "injury",
            _("{name} owes no injury roll: only those put out of action do.", name=officer.name) + last,
        )
        rolls = InjuryRolls(
            officer.id, run.stamp.battle, self.outcome, self.misses, self.lasting, self.lowers
        )
        run.attempt(rolls, officer.id, officer.warband)


@frozen
class Row:
    """What a person has read off the book's injury table for one result."""

    outcome: Outcome | None = None
    misses: int | None = None


@procedure("injury", dice=DICE)
class InjuryRolls(Procedure):
    officer: str
    battle: str | None
    outcome: Outcome | None = ask(OUTCOME, None)
    misses: Games | None = ask(MISSES, None)
    lasting: Name | None = ask(LASTING, None)
    lowers: Characteristic | None = ask(LOWERS, None)
    result: int | None = None
    """The result so far, for the question's wording."""
    treated_by: str | None = None
    """Kept while something is owed, so that what befalls the Surgeon later cannot undo his work."""
    as_rolled: Row | None = None
    """Figures given before the Surgeon's die was known. They do not describe a result that he raises."""

    def carry_out(self, run: Run) -> None:
        patient = run.world.officer(self.officer)
        if run.subject == patient.id:  # The battle only raises the question, so it need not wait.
            wait_for_newcomers(run, patient.warband, Ability.SURGEON, Purpose.SURGEON, patient.id)
            wait_for_newcomers(run, patient.warband, Ability.DODGER, Purpose.DODGER, patient.id)
        dodger = patient.ability is Ability.DODGER
        run.pass_over(Purpose.DODGER, Unused.NOT_GRAVE if dodger else Unused.NO_HOLDER)
        self.result = rolled = run.roll(Purpose.INJURY, patient.id)
        surgeon = self._surgeon(run, patient, rolled)

        dodged_first = bool(
            dodger
            and surgeon
            and run.reading(Ruling.INJURY_ORDER) == "dodger-first"
            and self._grave_as_rolled(run, rolled)
        )
        if dodged_first and dodges(run, patient):
            run.pass_over(Purpose.SURGEON, Unused.RECOVERED)
            run.emit(patient.id, InjuryResolved(rolled, Outcome.RECOVERED, dodged=True))
            return
        treated = surgeon and self._treats(run, rolled)
        if self.as_rolled and not treated:
            self.outcome = self.outcome or self.as_rolled.outcome
            self.misses = self.as_rolled.misses if self.misses is None else self.misses
        self.result = result = rolled + 1 if treated else rolled
        self.treated_by = treated_by = surgeon.id if surgeon and treated else None

        may_dodge = dodger and self._grave(run, result)
        if may_dodge and dodged_first:
            may_dodge = bool(treated) and run.reading(Ruling.SECOND_DODGE) == "yes"
        if may_dodge and dodges(run, patient):
            run.emit(patient.id, InjuryResolved(result, Outcome.RECOVERED, 0, treated_by, dodged=True))
        elif result == DEATH:
            run.emit(patient.id, InjuryResolved(result, None))
            die(run, patient, "wounds", self.battle)
        else:
            self._survive(run, result)

    def _treats(self, run: Run, rolled: int) -> bool:
        try:
            return (run.roll_unless_declined(Purpose.SURGEON, self.officer) or 0) >= SURGEON_NEEDS
        except Pause:
            if rolled > SERIOUS_WOUND or (rolled == SERIOUS_WOUND and not self.outcome):
                self._keep_as_rolled(run, rolled)
            raise

    def _keep_as_rolled(self, run: Run, rolled: int) -> None:
        if self.outcome or self.misses is not None:
            self._check_meant_for(run, rolled)
            run.figure(f"injury.{rolled}.outcome", self.outcome)
            run.figure(f"injury.{rolled}.misses", None if self.outcome is Outcome.RECOVERED else self.misses)
            self.as_rolled = Row(self.outcome or (self.as_rolled or Row()).outcome, self.misses)
            self.outcome = self.misses = None

    def _grave_as_rolled(self, run: Run, rolled: int) -> bool:
        """A Dodger who goes first looks at the result before the Surgeon can raise it."""
        if rolled <= SERIOUS_WOUND:
            return True
        asked = self.as_rolled == Row()
        if asked or not (self.as_rolled or (run.cup.peek(Purpose.SURGEON) or 0) >= SURGEON_NEEDS):
            self._keep_as_rolled(run, rolled)
        outcome = (self.as_rolled or Row()).outcome or run.figure(f"injury.{rolled}.outcome")
        if not outcome:
            self.as_rolled, self.outcome, self.misses = Row(), None, None
            run.ask("outcome", list(Outcome))
        return bool(outcome == Outcome.SERIOUS)

    def _check_meant_for(self, run: Run, result: int) -> None:
        """A correction or a ruling may change the result under figures that were given for another."""
        if self.outcome is None and self.misses is None:
            return
        meant = int(run.names.bind("injury-result", bool, lambda: str(result)))
        book = Row(run.figure(f"injury.{result}.outcome"), run.figure(f"injury.{result}.misses"))
        outcome_fits = min(meant, result) <= SERIOUS_WOUND or self.outcome in (None, book.outcome)
        misses_fit = self.misses in (None, book.misses) or not (
            book.misses is not None or run.common.remember
        )
        if meant != result and not (outcome_fits and misses_fit):
            message = _(
                "The book's figures for {name} were given for injury result {meant}, and it is now {result}.",
                name=run.world.name(self.officer),
                meant=meant,
                result=result,
            )
            run.forbid("injury-figures", message)

    def _survive(self, run: Run, result: int) -> None:
        self._check_meant_for(run, result)
        outcome = self._outcome(run, result)
        if result > SERIOUS_WOUND:  # Only now is it known which result the entry's outcome describes.
            run.figure(f"injury.{result}.outcome", self.outcome)
        run.emit(
            self.officer, InjuryResolved(result, outcome, self._misses(run, result, outcome), self.treated_by)
        )
        if self.lasting and outcome is not Outcome.RECOVERED:
            run.emit(self.officer, InjuryLasted(LastingInjury(self.lasting, self.lowers)))

    def _surgeon(self, run: Run, patient: Officer, rolled: int) -> Officer | None:
        """The Surgeon, if he can treat this man and there is something to treat."""
        if self.treated_by:
            return run.world.officer(self.treated_by)
        battle = run.world.battle(self.battle) if self.battle else None
        # What befalls him after the battle cannot take away a die that is still owed.
        then = holder_at_start(run.world, battle, patient.warband, Ability.SURGEON) if battle else None
        surgeon = then or run.world.holder(patient.warband, Ability.SURGEON)
        if surgeon is None or battle is None:
            why = Unused.NO_HOLDER if surgeon is None else Unused.HOLDER_AWAY
        elif surgeon.id in battle.out:
            why = Unused.HOLDER_OUT
        elif patient.captor or patient.captured_in == battle.id:
            why = Unused.PATIENT_CAPTIVE
        elif rolled >= TOP_RESULT:
            why = Unused.TOP_RESULT
        elif self._unhurt(run, rolled) and not run.cup.holds(Purpose.SURGEON):
            why = Unused.RECOVERED
        elif (absent := missed_the_fight(surgeon, battle)) and run.reading(Ruling.ABSENT_SURGEON) != "treats":
            why = absent
        else:
            return surgeon
        run.pass_over(Purpose.SURGEON, why)
        return None

    def _unhurt(self, run: Run, rolled: int) -> bool:
        outcome = self.outcome or run.figure(f"injury.{rolled}.outcome")
        return rolled > SERIOUS_WOUND and outcome == Outcome.RECOVERED

    def _grave(self, run: Run, result: int) -> bool:
        return result == DEATH or self._outcome(run, result) is Outcome.SERIOUS

    def _outcome(self, run: Run, result: int) -> Outcome:
        if result == SERIOUS_WOUND:
            return Outcome.SERIOUS
        outcome = self.outcome or run.figure(f"injury.{result}.outcome")
        return Outcome(outcome) if outcome else run.ask("outcome", list(Outcome))

    def _misses(self, run: Run, result: int, outcome: Outcome) -> int:
        if outcome is Outcome.RECOVERED:
            return 0
        misses: int | None = run.figure(f"injury.{result}.misses", self.misses)
        return run.ask("misses") if misses is None else misses


def dodges(run: Run, officer: Officer) -> bool:
    return (run.roll_unless_declined(Purpose.DODGER, officer.id) or 0) >= DODGER_NEEDS
