"""Who may hold which ability (R30 to R33, R37), and when an open question leaves that unsettled."""

from collections.abc import Callable

from commands.engine.run import Run
from ledger.model.campaign import ability_pool, is_banned
from ledger.model.dice import Unused
from ledger.model.officer import AbilityGained, Officer
from ledger.model.vocabulary import Ability
from ledger.text.language import _
from projections.book.house_terms import belongs_to, captains_only, nations_of
from projections.warband.readiness import hindrance, undecided_newcomers, unread_injuries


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
    run.wait_for(unread_injuries(run.world, holder))
    return hindrance(holder)


def works(run: Run, warband: str, ability: Ability) -> bool:
    """It may be refused, so ask only where the answer can matter."""
    return hindered(run, run.world.holder(warband, ability)) is None


def wait_for_newcomers(
    run: Run, warband: str, ability: Ability, thrown: bool = False, counts: Callable[[str], bool] = bool
) -> None:
    """Refuses what would go otherwise if an ability that is still owed turned out to be this one."""
    run.wait_for(undecided_newcomers(run.world, warband, ability, thrown, counts))
