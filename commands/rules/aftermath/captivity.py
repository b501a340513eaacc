"""Captives: taking them and their gear, their escape and their hanging."""

from commands.engine.fields import Name, ask
from commands.engine.parties import Captor, Owner, Parties, Spoils
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.aftermath.injury import InjuryRolls, dodges, wait_for_dodger
from commands.rules.market.holdings import carried_by, pass_items, pick_items
from commands.rules.warband.succession import die
from ledger.errors import Refused
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import EscapeFailed, Officer, OfficerCaptured, OfficerFreed
from ledger.model.roster import PrisonerStripped
from ledger.model.vocabulary import Ability, GearFate
from ledger.model.warband import PrisonerGone, PrisonerTaken
from ledger.references import OfficerId
from ledger.text.language import N_, _
from projections.warband.prisoners import dice_for_his_life


@command(
    "capture",
    N_("An officer is taken prisoner."),
    {"officer": "Kees", "captor": "Sea Hounds"},
    dice=(Purpose.CAPTURE,),
)
class Capture(Command):
    officer: Name = ask(N_("The officer."))
    captor: Name = ask(N_("The warband that takes him."))

    def parties(self) -> Parties:
        return Spoils(officer=self.officer, rival=self.captor)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        take_prisoner(run, officer, run.warband(self.captor).id)
        # What the die means is the book's, so it is only recorded. A Dodger may have thrown it twice.
        for _throw in range(2 if officer.ability is Ability.DODGER else 1):
            run.dice.draw(Purpose.CAPTURE, officer.id, may_roll=False)
        run.pass_over(Purpose.CAPTURE, Unused.NO_HOLDER)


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
            return question.entry
    return officer.injured_in if officer.treated_in == battle else None


def captor_of(run: Run, officer: Officer) -> str:
    """Refuses unless he is a captive whose fate is not already hanging on a die."""
    if not officer.captor:
        raise Refused(_("{name} is not a captive.", name=officer.name))
    run.wait_for(dice_for_his_life(run.world, officer))
    return officer.captor


def set_free(run: Run, officer: Officer, cause: str) -> None:
    assert officer.captor
    run.emit(officer.id, OfficerFreed(officer.captor, cause))
    run.emit(officer.captor, PrisonerGone(officer.id))
    run.drop(officer.warband, dice_for_his_life(run.world, officer))


@command("take", N_("The captor takes gear from a prisoner."), {"officer": "Kees", "item": "pistol"})
class Take(Command):
    officer: Name = ask(N_("The prisoner."))
    item: Name | None = ask(N_("The item; by default all that he carries."), None)

    def parties(self) -> Parties:
        return Captor(self.officer)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor, items = captor_of(run, officer), carried_by(run, officer)
        if self.item:
            items = pick_items(run, items, officer.name, self.item, 1)
        if not items:
            raise Refused(_("{name} carries nothing.", name=officer.name))
        run.emit(officer.id, PrisonerStripped(tuple(item.id for item in items)))
        pass_items(run, items, officer.warband, captor, None, "taken")


@command(
    "escape",
    N_("A captive tries to escape: on a 1, or on 1 or 2 for a Dodger."),
    {"officer": "Kees", "dice": {"escape": 1}},
    dice=(Purpose.ESCAPE,),
)
class Escape(Command):
    officer: Name = ask(N_("The prisoner."))

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor_of(run, officer)
        wait_for_dodger(run, officer, thrown=False)
        run.attempt(EscapeRoll(officer.id), officer.id, officer.warband)


@procedure("escape", dice=(Purpose.ESCAPE,))
class EscapeRoll(Procedure):
    officer: OfficerId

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

    def parties(self) -> Parties:
        return Captor(self.officer)

    def carry_out(self, run: Run) -> None:
        officer = run.about_officer(self.officer)
        captor_of(run, officer)
        wait_for_dodger(run, officer, run.dice.has(Purpose.DODGER, officer.id))
        run.attempt(Hanging(officer.id), officer.id, officer.warband)


@procedure("hanging", dice=(Purpose.DODGER,))
class Hanging(Procedure):
    officer: OfficerId

    def carry_out(self, run: Run) -> None:
        officer = run.world.officer(self.officer)
        if officer.ability is not Ability.DODGER:
            run.pass_over(Purpose.DODGER, Unused.NO_HOLDER)
        elif dodges(run, officer):
            if officer.captor and run.figure("gear.gallows") != GearFate.RETURNED:
                pass_items(run, carried_by(run, officer), officer.warband, officer.captor, None, "taken")
            set_free(run, officer, "left-for-dead")
            return
        die(run, officer, "hanged", None)
