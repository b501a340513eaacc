"""The injury roll, with the Surgeon and the Dodger.

The supplement gives two results of the table: 1 is death and 2 a serious wound. The rest are the book's.
Which result a typed figure belongs to is worked out in `injury_figures.py`.
"""

from commands.engine.fields import Games, Name, ask
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.aftermath.answer import continue_with
from commands.rules.aftermath.injury_figures import (
    LASTING,
    LOWERS,
    MISSES,
    OUTCOME,
    InjuryFigures,
    InjuryNotes,
)
from commands.rules.warband.abilities import wait_for_newcomers
from commands.rules.warband.succession import die
from ledger.errors import InvalidInput
from ledger.model.battle import Battle
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import InjuryResolved, Officer
from ledger.model.roster import InjuryLasted
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Characteristic, Outcome
from ledger.text.language import N_, _
from projections.battle.injury_table import DEATH, TOP_RESULT, after_surgery
from projections.warband.readiness import holder_at_start, missed_the_fight

SURGEON_NEEDS = DODGER_NEEDS = 5
DICE = (Purpose.INJURY, Purpose.SURGEON, Purpose.DODGER)


def roll_injury(run: Run, patient: Officer, battle: Battle | None, figures: InjuryFigures) -> None:
    """A Surgeon's 5+ raises the result by one. A Dodger's 5+ turns death or a serious wound into recovery."""
    dodger = patient.ability is Ability.DODGER
    run.pass_over(Purpose.DODGER, Unused.NOT_GRAVE if dodger else Unused.NO_HOLDER)
    rolled = run.roll(Purpose.INJURY, patient.id)
    surgeon = surgeon_for(run, patient, battle, rolled, figures)
    figures.note_roll(rolled, SURGEON_NEEDS if surgeon else None)

    # The Surgeon rolls first, unless the club has ruled that the Dodger does.
    dodger_first = dodger and surgeon and run.reading(Ruling.INJURY_ORDER) == "dodger-first"
    tried_first = dodger_first and is_grave(rolled, figures)
    if tried_first and dodges(run, patient):
        run.pass_over(Purpose.SURGEON, Unused.RECOVERED)
        run.emit(patient.id, InjuryResolved(rolled, Outcome.RECOVERED, dodged=True))
        return

    treated_by = surgeon.id if surgeon and is_treated(run, patient) else None
    result = after_surgery(rolled) if treated_by else rolled
    figures.note_final_result(result, treated_by)

    may_dodge = dodger and is_grave(result, figures)
    if may_dodge and tried_first:  # Only a new result can earn a second try, and only by the club's ruling.
        may_dodge = bool(treated_by) and run.reading(Ruling.SECOND_DODGE) == "yes"
    if may_dodge and dodges(run, patient):
        run.emit(patient.id, InjuryResolved(result, Outcome.RECOVERED, 0, treated_by, dodged=True))
    else:
        suffer(run, patient, battle, result, treated_by, figures)


def suffer(
    run: Run,
    patient: Officer,
    battle: Battle | None,
    result: int,
    treated_by: str | None,
    figures: InjuryFigures,
) -> None:
    """A 1 kills him. Else, as the book says, he recovers, or misses games and may keep a lasting injury."""
    if result == DEATH:
        run.emit(patient.id, InjuryResolved(result, None))
        die(run, patient, "wounds", battle.id if battle else None)
    elif (outcome := figures.outcome(result)) is Outcome.RECOVERED:
        run.emit(patient.id, InjuryResolved(result, outcome, 0, treated_by))
    else:
        run.emit(patient.id, InjuryResolved(result, outcome, figures.misses(result), treated_by))
        if lasting := figures.lasting_injury(result):
            run.emit(patient.id, InjuryLasted(lasting))


def surgeon_for(
    run: Run, patient: Officer, battle: Battle | None, rolled: int, figures: InjuryFigures
) -> Officer | None:
    """The Surgeon, unless he went out himself, the patient is a captive, or there is nothing to treat."""
    if figures.already_treated_by:
        return run.world.officer(figures.already_treated_by)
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
    elif figures.is_known_to_be_harmless(rolled) and not run.dice.holds(Purpose.SURGEON):
        why = Unused.RECOVERED
    elif (absent := missed_the_fight(surgeon, battle)) and run.reading(Ruling.ABSENT_SURGEON) != "treats":
        why = absent
    else:
        return surgeon
    run.pass_over(Purpose.SURGEON, why)
    return None


def is_grave(result: int, figures: InjuryFigures) -> bool:
    return result == DEATH or figures.outcome(result) is Outcome.SERIOUS


def is_treated(run: Run, patient: Officer) -> bool:
    return (run.roll_unless_declined(Purpose.SURGEON, patient.id) or 0) >= SURGEON_NEEDS


def dodges(run: Run, officer: Officer) -> bool:
    return (run.roll_unless_declined(Purpose.DODGER, officer.id) or 0) >= DODGER_NEEDS


def wait_for_surgeon(run: Run, patient: Officer, battle: Battle) -> None:
    """A newcomer whose ability is still owed may turn out to be a Surgeon who can treat him."""
    anywhere = run.world.campaign.reading(Ruling.ABSENT_SURGEON) == "treats"
    wait_for_newcomers(
        run,
        patient.warband,
        Ability.SURGEON,
        run.dice.has(Purpose.SURGEON, patient.id),
        lambda man: man not in battle.out and (anywhere or battle.took_part(man)),
    )


def wait_for_dodger(run: Run, officer: Officer, thrown: bool) -> None:
    wait_for_newcomers(run, officer.warband, Ability.DODGER, thrown, lambda man: man == officer.id)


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
            raise InvalidInput(
                _("The field lowers goes only with lasting."),
                path=("lasting",),
                plain=_("Only a lasting injury lowers a characteristic. Name the injury."),
            )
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
class InjuryRolls(InjuryNotes, Procedure):
    def carry_out(self, run: Run) -> None:
        patient = run.world.officer(self.officer)
        battle = run.world.battle(self.battle) if self.battle else None
        figures = InjuryFigures(run, self)
        if run.subject == patient.id or run.common.roll:  # Else a battle is only raising the question.
            if battle and figures.roll_in_sight != TOP_RESULT and not patient.captor:
                wait_for_surgeon(run, patient, battle)
            wait_for_dodger(run, patient, run.dice.has(Purpose.DODGER, patient.id))
        roll_injury(run, patient, battle, figures)
