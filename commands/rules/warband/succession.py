"""Death, and who is captain afterwards (R34). The heir gains nothing but the title."""

from commands.engine.fields import Name, ask
from commands.engine.parties import Owner, Parties
from commands.engine.registry import Command, command, procedure
from commands.engine.run import Procedure, Run
from commands.rules.market.holdings import carried_by, pass_items
from ledger.errors import Refused
from ledger.events import Fact, Stamp
from ledger.model.dice import Purpose
from ledger.model.officer import Officer, OfficerDied
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Status
from ledger.model.warband import CaptainAppointed, CaptainLost, PrisonerGone, Warband
from ledger.places import Place
from ledger.references import OfficerId, WarbandId
from ledger.text.language import N_, _

ROLLS_THAT_CAN_KILL = (Purpose.INJURY, Purpose.SURGEON, Purpose.DODGER, Purpose.FURTHER)


def die(run: Run, officer: Officer, cause: str, battle: str | None) -> None:
    """`battle` is the one whose wounds killed him."""
    leave(run, officer, OfficerDied(cause), battle)


def leave(run: Run, officer: Officer, how: Fact, battle: str | None = None) -> None:
    """His gear goes to the hold, or stays with his captor. No gold comes back."""
    run.emit(officer.id, how)
    pass_items(
        run, carried_by(run, officer), officer.warband, officer.captor or officer.warband, None, "taken"
    )
    if officer.captor:
        run.emit(officer.captor, PrisonerGone(officer.id))
    run.drop(officer.warband, run.questions(officer.warband, officer.id))
    if run.world.warband(officer.warband).captain == officer.id:
        run.emit(officer.warband, CaptainLost(officer.id, battle))


def fill_vacancies(run: Run) -> None:
    for warband in run.world.warbands():
        if warband.vacancy is None:
            continue
        tied: list[str] = []
        for question in run.questions(warband.id, None, Tie.name):
            tied = [officer for officer in question.options if not run.world.officer(officer).gone]
            if len(tied) == len(question.options):
                break
            run.drop(warband.id, [question])
        else:
            standing = dict.fromkeys(tied) or _first_in_line(run, warband)
            if len(standing) == 1:
                ((heir, xp),) = standing.items()
                run.emit(warband.id, CaptainAppointed(heir, "last-left" if tied else "most-xp", xp))
            elif standing:
                run.attempt(Tie(warband.id, tuple(standing)), warband.id, warband.id)


def _first_in_line(run: Run, warband: Warband) -> dict[str, int | None]:
    """Those with the most XP. Nobody, while a roll or figure that could change that is owed."""
    if any(each.die in ROLLS_THAT_CAN_KILL or each.need == "captor" for each in warband.owed.values()):
        return {}
    heirs = _eligible(run, warband)
    if len(heirs) < 2:
        return {heir.id: heir.xp for heir in heirs}
    if any(heir.xp is None for heir in heirs):
        return {}
    xp = {heir.id: heir.xp or 0 for heir in heirs}
    if warband.vacancy and warband.vacancy.battle:
        began = run.world.battle(warband.vacancy.battle).place
        then = {
            heir.id: xp[heir.id] - sum(gain for stamp, gain in heir.awards if _earned_at(run, stamp) >= began)
            for heir in heirs
            if heir.joined < began
        }
        if then and then != xp and run.reading(Ruling.SUCCESSION_XP) == "before-awards":
            xp = then
    return {heir: points for heir, points in xp.items() if points == max(xp.values())}


def _earned_at(run: Run, award: Stamp) -> Place:
    """XP for a battle counts from that battle, however late it was typed."""
    return run.world.battle(award.battle).place if award.battle else award.place


def _eligible(run: Run, warband: Warband) -> list[Officer]:
    serving = run.world.serving(warband.id)
    undecided = run.questions(warband.id, None, "injury")
    if not undecided and all(officer.status is Status.FIT for officer in serving):
        return serving
    reading = run.world.campaign.reading(Ruling.HEIR)
    if reading == "fit-only":
        heirs = [] if undecided else [officer for officer in serving if officer.status is Status.FIT]
    else:
        heirs = [officer for officer in serving if reading == "anyone" or not officer.captor]
    if heirs:  # While nobody is eligible this runs after every command, and those must not cite it.
        run.reading(Ruling.HEIR)
    return heirs


@procedure("succession")
class Tie(Procedure):
    warband: WarbandId
    tied: tuple[OfficerId, ...]
    officer: Name | None = ask(N_("The officer."), None)

    def carry_out(self, run: Run) -> None:
        if self.officer is None:
            run.ask("officer", self.tied)
        heir = run.officer(self.officer, [self.warband])
        if heir.warband != self.warband:
            raise Refused(_("{name} serves in another warband.", name=heir.name))
        if heir.id not in self.tied:
            names = ", ".join(map(run.world.name, self.tied))
            run.forbid(
                "R34", _("{name} is not among those with the most XP: {names}.", name=heir.name, names=names)
            )
        run.emit(self.warband, CaptainAppointed(heir.id, "chosen"))


@command("succeed", N_("Choose the new captain from officers who tie on XP."), {"officer": "Íñigo"})
class Succeed(Command):
    officer: Name = ask(N_("The officer."))

    def parties(self) -> Parties:
        return Owner(officer=self.officer)

    def carry_out(self, run: Run) -> None:
        heir = run.about_officer(self.officer)
        warband = run.world.warband(heir.warband)
        if warband.captain:
            message = _(
                "{warband} already has a captain, {name}.",
                warband=warband.name,
                name=run.world.name(warband.captain),
            )
            raise Refused(message, "R34")
        if ties := run.questions(warband.id, None, Tie.name):
            run.resume(ties[0], warband.id, {"officer": heir.id})
            return
        run.forbid(
            "R34", _("There is no tie to settle yet: the heir is found once the warband's rolls are in.")
        )
        run.emit(warband.id, CaptainAppointed(heir.id, "chosen"))
