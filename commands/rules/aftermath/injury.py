"""The injury roll, with the Surgeon and the Dodger.

The supplement gives two results of the table: 1 is death and 2 a serious wound. The rest are the book's.
"""

from collections.abc import Sequence
from typing import NoReturn

from commands.engine.fields import Games, Name, ask
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.aftermath.answer import continue_with
from commands.rules.aftermath.injury_rows import Row, row_for, take_down
from commands.rules.warband.abilities import wait_for_newcomers
from commands.rules.warband.succession import die
from ledger.errors import InvalidInput
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import InjuryResolved, LastingInjury, Officer
from ledger.model.roster import InjuryLasted
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Characteristic, Outcome
from ledger.text.language import N_, _
from projections.battle.injury_table import DEATH, SERIOUS_WOUND, TOP_RESULT, after_surgery
from projections.warband.readiness import holder_at_start, missed_the_fight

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

    def parties(self) -> Parties:
        return EitherSide(officer=self.officer)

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


@procedure("injury", dice=DICE, either_side=True)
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
    rows: tuple[Row, ...] = ()
    """The figures given so far. Those of the fields above are the command's own, not yet among them."""
    asked: bool = False
    """The open question is for a figure of `result`."""

    def carry_out(self, run: Run) -> None:
        patient = run.world.officer(self.officer)
        seen = run.dice.known(Purpose.INJURY, patient.id)
        if run.subject == patient.id or run.common.roll:  # Else a battle is only raising the question.
            self._wait_for_newcomers(run, patient, seen)
        dodger = patient.ability is Ability.DODGER
        run.pass_over(Purpose.DODGER, Unused.NOT_GRAVE if dodger else Unused.NO_HOLDER)
        rolled = run.roll(Purpose.INJURY, patient.id)
        surgeon = self._surgeon(run, patient, rolled)
        if seen or not run.dice.will_roll(Purpose.SURGEON, patient.id):
            self._take_figures(run, self._described(run, rolled, bool(surgeon)))
        self.result, self.asked = rolled, False

        dodged_first = bool(
            dodger
            and surgeon
            and run.reading(Ruling.INJURY_ORDER) == "dodger-first"
            and self._grave(run, rolled)
        )
        if dodged_first and dodges(run, patient):
            run.pass_over(Purpose.SURGEON, Unused.RECOVERED)
            run.emit(patient.id, InjuryResolved(rolled, Outcome.RECOVERED, dodged=True))
            return
        treated = surgeon and (run.roll_unless_declined(Purpose.SURGEON, patient.id) or 0) >= SURGEON_NEEDS
        self.result = result = after_surgery(rolled) if treated else rolled
        self.treated_by = treated_by = surgeon.id if surgeon and treated else None
        self._take_figures(run, result)  # Typed before any die was seen, they can only mean the final one.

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

    def _wait_for_newcomers(self, run: Run, patient: Officer, seen: int | None) -> None:
        if seen != TOP_RESULT and self.battle and not patient.captor:
            battle = run.world.battle(self.battle)
            anywhere = run.world.campaign.reading(Ruling.ABSENT_SURGEON) == "treats"
            wait_for_newcomers(
                run,
                patient.warband,
                Ability.SURGEON,
                run.dice.has(Purpose.SURGEON, patient.id),
                lambda man: man not in battle.out and (anywhere or battle.took_part(man)),
            )
        wait_for_dodger(run, patient, run.dice.has(Purpose.DODGER, patient.id))

    def _described(self, run: Run, rolled: int, treatable: bool) -> int:
        """The result that the command's figures are for: the one asked about, else the latest in sight."""
        if self.asked and self.result:
            return self.result
        face = run.dice.known(Purpose.SURGEON, self.officer)
        if not treatable or (face is None and Purpose.SURGEON in run.common.decline):
            return rolled
        if face:
            return rolled + (face >= SURGEON_NEEDS)
        looks_ahead = rolled == DEATH or (
            rolled == SERIOUS_WOUND and self.outcome not in (None, Outcome.SERIOUS)
        )
        return rolled + looks_ahead

    def _take_figures(self, run: Run, result: int) -> None:
        if (row := Row(result, self.outcome, self.misses, self.lasting, self.lowers)) != Row(result):
            self.rows = take_down(run, self.rows, row, self.officer)
            self.outcome = self.misses = self.lasting = self.lowers = None

    def _survive(self, run: Run, result: int) -> None:
        outcome, row = self._outcome(run, result), row_for(run, self.rows, result)
        if outcome is Outcome.RECOVERED:
            run.emit(self.officer, InjuryResolved(result, outcome, 0, self.treated_by))
            return
        misses = self._ask(run, "misses") if row.misses is None else row.misses
        run.emit(self.officer, InjuryResolved(result, outcome, misses, self.treated_by))
        if row.lasting:
            run.emit(self.officer, InjuryLasted(LastingInjury(row.lasting, row.lowers)))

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
        elif self._unhurt(run, rolled) and not run.dice.holds(Purpose.SURGEON):
            why = Unused.RECOVERED
        elif (absent := missed_the_fight(surgeon, battle)) and run.reading(Ruling.ABSENT_SURGEON) != "treats":
            why = absent
        else:
            return surgeon
        run.pass_over(Purpose.SURGEON, why)
        return None

    def _unhurt(self, run: Run, rolled: int) -> bool:
        outcome = self.outcome or row_for(run, self.rows, rolled).outcome
        return rolled > SERIOUS_WOUND and outcome is Outcome.RECOVERED

    def _grave(self, run: Run, result: int) -> bool:
        return result == DEATH or self._outcome(run, result) is Outcome.SERIOUS

    def _outcome(self, run: Run, result: int) -> Outcome:
        return row_for(run, self.rows, result).outcome or self._ask(run, "outcome", list(Outcome))

    def _ask(self, run: Run, need: str, options: Sequence[str] = ()) -> NoReturn:
        self.asked = True
        run.ask(need, options)


def wait_for_dodger(run: Run, officer: Officer, thrown: bool) -> None:
    wait_for_newcomers(run, officer.warband, Ability.DODGER, thrown, lambda man: man == officer.id)


def dodges(run: Run, officer: Officer) -> bool:
    return (run.roll_unless_declined(Purpose.DODGER, officer.id) or 0) >= DODGER_NEEDS
