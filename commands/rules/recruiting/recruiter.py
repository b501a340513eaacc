"""The Recruiter's rerolls: d6 a turn, each generator die once, none carried over."""

from commands.engine.run import Run
from commands.rules.warband.abilities import hindered
from ledger.model.candidate import Candidate, GeneratorDie
from ledger.model.dice import Purpose, Unused
from ledger.model.recruits import RerollsAllowed, RerollSpent
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.warband.candidates import pool_of, rerolls_of
from projections.warband.readiness import hindrance


def offer_rerolls(run: Run, warband: str) -> None:
    why = hindrance(run.world.holder(warband, Ability.RECRUITER))
    if why or rerolls_of(run.world, warband):
        # Of several warbands, one that has a Recruiter explains a spare die best.
        if why is not Unused.NO_HOLDER or Purpose.RECRUITER not in run.dice.reasons:
            run.pass_over(Purpose.RECRUITER, why or Unused.ROLL_STANDS)
        return
    run.pass_over(Purpose.RECRUITER, Unused.NOT_NEEDED)
    if face := run.offer(Purpose.RECRUITER, warband):
        run.emit(warband, RerollsAllowed(run.world.campaign.turn, face))


def spend_reroll(run: Run, warband: str, candidate: Candidate, die: GeneratorDie) -> bool:
    """False if the player passes up the Recruiter's die, and the reroll with it."""
    recruiter = run.world.holder(warband, Ability.RECRUITER)
    if why := hindered(run, recruiter):
        run.forbid("recruiter", _("No rerolls: {why}.", why=why.label))
    if recruiter and any(each.hired_as == recruiter.id for each in pool_of(run.world, warband)):
        run.forbid("recruiter", _("A Recruiter cannot reroll the candidates among whom he was hired."))
    if die in candidate.rerolled:
        run.forbid("recruiter", _("That die has been rerolled once already."))
    if rerolls := rerolls_of(run.world, warband):
        run.pass_over(Purpose.RECRUITER, Unused.ROLL_STANDS)
        if rerolls.used >= rerolls.allowed:
            run.forbid("recruiter", _("This turn's rerolls are used up."))
    elif not why:
        if (face := run.roll_unless_declined(Purpose.RECRUITER, warband)) is None:
            return False
        run.emit(warband, RerollsAllowed(run.world.campaign.turn, face))
    run.emit(warband, RerollSpent(candidate.number, die))
    return True
