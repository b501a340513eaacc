"""Who may hold which ability (R30 to R33, R37), and when an open question leaves that unsettled."""

from collections.abc import Callable

from commands.engine.run import Run
from ledger.model.campaign import ability_pool, is_banned
from ledger.model.dice import Purpose, Unused
from ledger.model.officer import AbilityGained, Officer
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.book.house_terms import belongs_to, captains_only, nations_of, open_to_joiner
from projections.warband.readiness import hindrance


def check_ability(run: Run, warband: str, ability: Ability, *, captain: bool) -> None:
    campaign = run.world.campaign
    if is_banned(campaign, ability):
        run.forbid("banned", _("A house rule of the club bans {ability}.", ability=ability.label))
    elif ability not in ability_pool(campaign):
        run.forbid("ability", _("This campaign is played without {ability}.", ability=ability.label))
    nation = run.world.warband(warband).nation
    if not belongs_to(campaign.book, ability, nation):
        message = _(
            "{ability} belongs to another nation: {nation}.",
            ability=ability.label,
            nation=", ".join(each.label for each in nations_of(campaign.book, ability)),
        )
        run.forbid("R32", message)
    if captains_only(campaign.book, ability) and not captain:
        run.forbid("R33", _("Only a captain can take {ability}.", ability=ability.label))
    if holder := run.world.holder(warband, ability):
        message = _(
            "{name} already has {ability}, and a warband cannot have it twice.",
            name=holder.name,
            ability=ability.label,
        )
        run.forbid("R31", message)


def grant(run: Run, officer: str, ability: Ability, cause: str) -> None:
    run.emit(officer, AbilityGained(ability, cause))


def hindered(run: Run, holder: Officer | None) -> Unused | None:
    """Why his ability is off. It is refused while the meaning of his injury result is owed (A9)."""
    why = hindrance(holder)
    if holder and not why:
        run.wait_for([each for each in run.questions(holder.warband, holder.id, "injury") if not each.die])
    return why


def works(run: Run, warband: str, ability: Ability) -> bool:
    """It may be refused, so ask only where the answer can matter."""
    return hindered(run, run.world.holder(warband, ability)) is None


def wait_for_newcomers(
    run: Run, warband: str, ability: Ability, thrown: bool = False, counts: Callable[[str], bool] = bool
) -> None:
    """Refuses what would go otherwise if an ability that is still owed turned out to be this one.

    An unthrown joining die holds up only a command for which the ability's own die was `thrown`.
    `counts` says, of a newcomer's id, whether it would matter in his hands.
    """
    open_ = [
        question
        for question in run.questions(warband, None, "joining")
        if counts(question.subject)
        and run.world.officer(question.subject).ability is None
        and (thrown or question.die is not Purpose.JOINING)
        and ability in (question.state.get("options") or [ability])
    ]
    if open_ and ability in open_to_joiner(run.world, warband):
        run.wait_for(open_)
