"""The injury roll, with the Surgeon and the Dodger.

The supplement gives two results of the table: 1 is death and 2 a serious wound. The rest are the book's,
and a club may give any row an outcome of its own.
Which result a typed figure belongs to is worked out in `injury_figures.py`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from commands.engine.fields import Games, Label, Name, ask
from commands.engine.parties import EitherSide, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.aftermath.answer import continue_with
from commands.rules.aftermath.injury_figures import (
    CAPTOR,
    LASTING,
    LOWERS,
    MISSES,
    OUTCOME,
    InjuryFigures,
    InjuryNotes,
)
from commands.rules.aftermath.injury_rows import captor_for, named_captor, seize
from commands.rules.warband.abilities import wait_for_newcomers
from commands.rules.warband.bounds import maim
from commands.rules.warband.succession import die
from ledger.errors import InvalidInput
from ledger.model.battle import Battle
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import InjuryResolved, Officer
from ledger.model.questions import Question
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Characteristic, Fate, Outcome
from ledger.text.language import N_, _
from projections.battle.injury_table import (
    DODGER_NEEDS,
    SERIOUS_WOUND,
    SURGEON_NEEDS,
    TOP_RESULT,
    after_surgery,
    further_face,
    is_grave,
    result_of,
)
from projections.replay.world import Reader
from projections.warband.readiness import holder_at_start, missed_the_fight, treats_from_afar

DICE = (Purpose.INJURY, Purpose.SURGEON, Purpose.DODGER, Purpose.FURTHER)


def roll_injury(run: Run, patient: Officer, battle: Battle | None, figures: InjuryFigures) -> None:
    """A Surgeon's 5+ raises the result by one. A Dodger's 5+ turns death or a serious wound into recovery."""
    dodger = patient.ability is Ability.DODGER
    run.pass_over(Purpose.DODGER, Unused.NOT_GRAVE if dodger else Unused.NO_HOLDER)
    rolled = run.roll(Purpose.INJURY, patient.id)
    surgeon = surgeon_for(run, patient, battle, rolled, figures)
    figures.note_roll(rolled, SURGEON_NEEDS if surgeon else None)

    # The Surgeon rolls first, unless the club has ruled that the Dodger does.
    dodger_first = dodger and surgeon and run.reading(Ruling.INJURY_ORDER) == "dodger-first"
    tried_first = dodger_first and is_grave(rolled, figures.fate(rolled))
    if tried_first and dodges(run, patient):
        run.pass_over(Purpose.SURGEON, Unused.RECOVERED)
        shrug_off(run, patient, rolled, None, figures)
        return

    treated_by = surgeon.id if surgeon and is_treated(run, patient) else None
    result = after_surgery(rolled) if treated_by else rolled
    figures.note_final_result(result, treated_by)

    # A 1 or a 2 is dodged before its further table. Under any other result, that table says if he may.
    row = result if dodger and result <= SERIOUS_WOUND else figures.roll_further(result)
    may_dodge = dodger and is_grave(row, figures.fate(row))
    if may_dodge and tried_first:  # Only a new result can earn a second try, and only by the club's ruling.
        may_dodge = bool(treated_by) and run.reading(Ruling.SECOND_DODGE) == "yes"
    if may_dodge and dodges(run, patient):
        shrug_off(run, patient, row, treated_by, figures)
    else:
        suffer(run, patient, battle, figures.roll_further(row), treated_by, figures)


def resolving(row: int, treated_by: str | None, figures: InjuryFigures) -> Callable[..., InjuryResolved]:
    """Makes the fact for this row, given its outcome."""
    face, house = further_face(row), figures.is_house(row)
    return partial(InjuryResolved, result_of(row), treated_by=treated_by, further=face, house=house)


def shrug_off(run: Run, patient: Officer, row: int, treated_by: str | None, figures: InjuryFigures) -> None:
    run.pass_over(Purpose.FURTHER, Unused.RECOVERED)
    run.emit(patient.id, resolving(row, treated_by, figures)(Outcome.RECOVERED, dodged=True))
    figures.note_unused(row, figures.fate(row))


def suffer(
    run: Run,
    patient: Officer,
    battle: Battle | None,
    row: int,
    treated_by: str | None,
    figures: InjuryFigures,
) -> None:
    """As the row says, he recovers, dies or is captured, or misses games and may keep a lasting injury."""
    fate, resolved = figures.fate(row), resolving(row, treated_by, figures)
    if fate is Fate.RECOVERED:
        run.emit(patient.id, resolved(Outcome.RECOVERED))
        figures.note_unused(row, fate)
    elif fate is Fate.DEATH:
        run.emit(patient.id, resolved(None))
        die(run, patient, "wounds", battle.id if battle else None)
        figures.note_unused(row, fate)
    elif fate is Fate.CAPTURE:
        sides = battle.warbands if battle else figures.last_seasons_rivals
        captor, misses = captor_for(run, patient, sides, figures.captor), figures.misses(row, fate)
        outcome = Outcome.WOUNDED if misses else Outcome.RECOVERED
        run.emit(patient.id, resolved(outcome, misses, fate=fate))
        seize(run, patient, captor)
        figures.note_unused(row, fate, misses, captor=captor or patient.captor)
    else:
        misses, outcome = figures.misses(row, fate), Outcome.named(fate) or Outcome.WOUNDED
        own = fate if fate is Fate.LASTING else None
        run.emit(patient.id, resolved(outcome, misses, fate=own))
        given = figures.lasting_given(row)
        if lasting := given or figures.lasting_in_the_book(row):
            maim(run, patient.id, lasting, house=not given)
        figures.note_unused(row, fate, misses, given.name if given else None)


def surgeon_for(
    run: Run, patient: Officer, battle: Battle | None, rolled: int, figures: InjuryFigures
) -> Officer | None:
    """The Surgeon, unless he went out himself, the patient is a captive, or there is nothing to treat."""
    if figures.already_treated_by:
        return run.world.officer(figures.already_treated_by)
    promised = figures.last_seasons_surgeon
    surgeon = run.world.officer(promised) if promised else _surgeon_of(run.world, patient, battle)
    if surgeon is None or not (battle or promised):
        why = Unused.NO_HOLDER if surgeon is None else Unused.HOLDER_AWAY
    elif battle and surgeon.id in battle.out:
        why = Unused.HOLDER_OUT
    elif (
        patient.captor
        or (battle and patient.captured_in == battle.id)
        or figures.fixed(rolled) is Fate.CAPTURE
    ):
        why = Unused.PATIENT_CAPTIVE
    elif rolled >= TOP_RESULT:
        why = Unused.TOP_RESULT
    elif figures.is_known_to_be_harmless(rolled) and not run.dice.holds(Purpose.SURGEON):
        why = Unused.RECOVERED
    elif (
        battle
        and (absent := missed_the_fight(surgeon, battle))
        and run.reading(Ruling.ABSENT_SURGEON) != "treats"
    ):
        why = absent
    else:
        return surgeon
    run.pass_over(Purpose.SURGEON, why)
    return None


def _surgeon_of(reader: Reader, patient: Officer, battle: Battle | None) -> Officer | None:
    """What befalls him after the battle cannot take away a die that is still owed."""
    then = holder_at_start(reader, battle, patient.warband, Ability.SURGEON) if battle else None
    return then or reader.holder(patient.warband, Ability.SURGEON)


def without_its_battle(reader: Reader, question: Question) -> dict[str, Any]:
    """The state of an owed injury for the next season, with what the battle would have told the rule."""
    if not question.state["battle"]:
        return dict(question.state)
    patient, battle = reader.officer(question.subject), reader.battle(question.state["battle"])
    state = question.state | {"battle": None, "rivals": [w for w in battle.warbands if w != patient.warband]}
    surgeon = _surgeon_of(reader, patient, battle)
    if not surgeon or surgeon.id in battle.out or patient.captured_in == battle.id:
        return state
    at_hand = not missed_the_fight(surgeon, battle) or treats_from_afar(reader, surgeon)
    return state | {"surgeon": surgeon.id} if at_hand else state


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
    lasting: Label | None = ask(LASTING, None)
    lowers: Characteristic | None = ask(LOWERS, None)
    captor: Name | None = ask(CAPTOR, None)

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
        owed = _owed_rolls(run, officer)
        run.about(officer.id, officer.warband, owed[0].battle if owed else None)
        if owed:
            given = {
                "outcome": self.outcome,
                "misses": self.misses,
                "lasting": self.lasting,
                "lowers": self.lowers,
                "captor": self.captor,
            }
            continue_with(run, owed[0], officer.warband, {k: v for k, v in given.items() if v is not None})
            return
        last = " " + _("His last one is entry {n}.", n=officer.injured_in) if officer.injured_in else ""
        run.forbid(
            "injury",
            _("{name} owes no injury roll: only those put out of action do.", name=officer.name) + last,
        )
        rolls = InjuryRolls(
            officer.id,
            run.stamp.battle,
            self.outcome,
            self.misses,
            self.lasting,
            self.lowers,
            captor=self.captor,
        )
        run.attempt(rolls, officer.id, officer.warband)


def _owed_rolls(run: Run, officer: Officer) -> list[Question]:
    """Those that the command may answer. A roll that was made for one battle does not go to another."""
    owed, before = run.questions(officer.warband, officer.id, InjuryRolls.name), run.precedent
    if run.common.battle:
        return [question for question in owed if question.battle == run.names.battle(run.common.battle).id]
    if (found := before.question(run.world)) and found[1] in owed:
        return [found[1]]
    had = before.stamp.battle if before.stamp and not before.amended else None
    return [question for question in owed if question.battle == had] if had and run.world.get(had) else owed


@procedure("injury", dice=DICE, either_side=True)
class InjuryRolls(InjuryNotes, Procedure):
    def carry_out(self, run: Run) -> None:
        patient = run.world.officer(self.officer)
        battle = run.world.battle(self.battle) if self.battle else None
        if self.captor:
            self.captor = named_captor(run, patient, battle, self.captor)
        figures = InjuryFigures(run, self)
        if run.subject == patient.id or run.common.roll:  # Else a battle is only raising the question.
            if battle and figures.roll_in_sight != TOP_RESULT and not patient.captor:
                wait_for_surgeon(run, patient, battle)
            wait_for_dodger(run, patient, run.dice.has(Purpose.DODGER, patient.id))
        if battle:
            _check_surgeon_lived(run, patient, battle)
        roll_injury(run, patient, battle, figures)


def _check_surgeon_lived(run: Run, patient: Officer, battle: Battle) -> None:
    """A change to the past may put a Surgeon's end before a battle after which he saved a man."""
    before, label = run.precedent, f"treated/{patient.id}"
    if before.amended or not before.step:
        return
    results = (event.fact for event in before.events if event.originator_id == patient.id)
    treated_by = next((fact.treated_by for fact in results if type(fact) is InjuryResolved), None)
    surgeon = run.world.get(before.step.names.get(label) or treated_by or "")
    if surgeon and surgeon.left and surgeon.left < battle.place:
        message = _(
            "{surgeon} treated {name}, but would now be gone before that battle. If it is kept, nobody did.",
            surgeon=surgeon.name,
            name=patient.name,
        )
        run.forbid("surgeon", message)
        run.names.bound[label] = surgeon.id
