"""Captives: taking them, freeing them, their escape and their hanging."""

from commands.fields import Amount, Name, ask
from commands.registry import Command, Procedure, command, procedure
from commands.rules.battle import ARISTOCRATS_BONUS
from commands.rules.injury import InjuryRolls, dodges
from commands.rules.luck import move_luck
from commands.rules.succession import die
from commands.run import Run
from ledger.dice import Purpose, Unused
from ledger.errors import Refused
from ledger.language import N_, _
from ledger.officer import EscapeFailed, Officer, OfficerCaptured, OfficerFreed
from ledger.vocabulary import Ability, GearFate, Source
from ledger.warband import PrisonerGone, PrisonerTaken
from projections.readiness import hindrance

GEAR = N_("Whether he gets all his gear back, or the captor keeps it.")
LUCK = N_("The Luck that your book awards to the captor, without the Aristocrat's bonus.")


@command("capture", N_("An officer is taken prisoner."), {"officer": "Kees", "captor": "Sea Hounds"})
class Capture(Command):
    officer: Name = ask(N_("The officer."))
    captor: Name = ask(N_("The warband that takes him."))

    def carry_out(self, run: Run) -> None:
        take_prisoner(run, run.about_officer(self.officer), run.names.warband(self.captor).id)


def take_prisoner(run: Run, officer: Officer, captor: str) -> None:
    battle, name = run.battle, officer.name
    if officer.captor:
        raise Refused(
            _("{name} is already a captive of {captor}.", name=name, captor=run.world.name(officer.captor))
        )
    if captor == officer.warband:
        raise Refused(_("{name} cannot be captured by his own warband.", name=name))
    if battle and officer.id in battle.out and captor not in battle.warbands:
        run.forbid(
            "capture",
            _("{captor} did not fight in {battle}.", captor=run.world.name(captor), battle=battle.name),
        )
    if battle and (treatment := treatment_after(run, officer, battle.id)):
        message = _(
            "The Surgeon treated {name} in entry {n}, but a captive cannot be treated. "
            "Put the capture before it.",
            name=name,
            n=treatment,
        )
        run.forbid("surgeon", message)
    run.emit(officer.id, OfficerCaptured(captor))
    run.emit(captor, PrisonerTaken(officer.id))


def treatment_after(run: Run, officer: Officer, battle: str) -> int | None:
    """The entry in which the Surgeon raised his result, even if the rest of the injury is still owed."""
    for question in run.questions(officer.warband, officer.id, InjuryRolls.name):
        if question.battle == battle and question.state.get("treated_by"):
            return int(question.id.partition("-")[0])
    return officer.injured_in if officer.treated_in == battle else None


def captor_of(run: Run, officer: Officer) -> str:
    """Refuses unless he is a captive whose fate is not already hanging on a die."""
    if not officer.captor:
        raise Refused(_("{name} is not a captive.", name=officer.name))
    run.wait_for(run.questions(officer.warband, officer.id, EscapeRoll.name, Hanging.name))
    return officer.captor


def set_free(run: Run, officer: Officer, cause: str) -> None:
    assert officer.captor
    run.emit(officer.id, OfficerFreed(officer.captor, cause))
    run.emit(officer.captor, PrisonerGone(officer.id))
    run.drop(officer.warband, run.questions(officer.warband, officer.id, EscapeRoll.name, Hanging.name))


@command("release", N_("The captor frees a prisoner."), {"officer": "Kees", "gear": "returned", "luck": 1})
class Release(Command):
    officer: Name = ask(N_("The prisoner."))
    gear: GearFate | None = ask(GEAR, None)
    luck: Amount | None = ask(LUCK, None)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor = captor_of(run, officer)
        set_free(run, officer, "released")
        noble = not hindrance(run.world.holder(captor, Ability.ARISTOCRAT))
        run.attempt(ReleaseLuck(officer.id, captor, self.luck), officer.id, captor)
        run.attempt(ReleaseGear(officer.id, captor, noble, self.gear), officer.id, captor)


@procedure("release-luck")
class ReleaseLuck(Procedure):
    officer: str
    captor: str
    luck: Amount | None = ask(LUCK, None)

    def carry_out(self, run: Run) -> None:
        if (luck := run.figure("luck.prisoner", self.luck)) is None:
            run.ask("luck")
        move_luck(run, self.captor, luck, "release", Source.BOOK, subject=self.officer)


@procedure("release-gear")
class ReleaseGear(Procedure):
    officer: str
    captor: str
    noble: bool
    """The captor's Aristocrat could earn his bonus when the prisoner was freed."""
    gear: GearFate | None = ask(GEAR, None)

    def carry_out(self, run: Run) -> None:
        if self.gear is None and self.noble:
            run.ask("gear", list(GearFate))
        if self.noble and self.gear is GearFate.RETURNED:
            move_luck(
                run, self.captor, ARISTOCRATS_BONUS, "release-bonus", Source.SUPPLEMENT, subject=self.officer
            )


@command(
    "escape",
    N_("A captive tries to escape: on a 1, or on 1 or 2 for a Dodger."),
    {"officer": "Kees", "dice": {"escape": 1}},
    dice=(Purpose.ESCAPE,),
)
class Escape(Command):
    officer: Name = ask(N_("The prisoner."))

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor_of(run, officer)
        run.attempt(EscapeRoll(officer.id), officer.id, officer.warband)


@procedure("escape", dice=(Purpose.ESCAPE,))
class EscapeRoll(Procedure):
    officer: str

    def carry_out(self, run: Run) -> None:
        officer = run.world.officer(self.officer)
        needed = 2 if officer.ability is Ability.DODGER else 1
        if run.roll(Purpose.ESCAPE, officer.id) <= needed:
            set_free(run, officer, "escaped")
        else:
            run.emit(officer.id, EscapeFailed(needed))


@command(
    "hang",
    N_("The captor hangs a prisoner. A Dodger survives on 5+."),
    {"officer": "Kees"},
    dice=(Purpose.DODGER,),
)
class Hang(Command):
    officer: Name = ask(N_("The prisoner."))

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor_of(run, officer)
        run.attempt(Hanging(officer.id), officer.id, officer.warband)


@procedure("hanging", dice=(Purpose.DODGER,))
class Hanging(Procedure):
    officer: str

    def carry_out(self, run: Run) -> None:
        officer = run.world.officer(self.officer)
        if officer.ability is not Ability.DODGER:
            run.pass_over(Purpose.DODGER, Unused.NO_HOLDER)
        elif dodges(run, officer):
            set_free(run, officer, "left-for-dead")
            return
        die(run, officer, "hanged", None)
