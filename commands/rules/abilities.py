"""Who may hold which ability (R30 to R33, R37)."""

from commands.run import Run
from ledger.language import _
from ledger.officer import AbilityGained
from ledger.vocabulary import Ability, Nation
from projections.rulebook.abilities import ABILITIES
from projections.world import Reader

NATIONAL = {ability: terms.nation for ability, terms in ABILITIES.items() if terms.nation}
CAPTAINS_ONLY = {ability for ability, terms in ABILITIES.items() if terms.captain}


def open_to(nation: Nation, *, captain: bool) -> list[Ability]:
    return [
        ability
        for ability in Ability
        if NATIONAL.get(ability, nation) is nation and (captain or ability not in CAPTAINS_ONLY)
    ]


def open_to_joiner(reader: Reader, warband: str) -> list[Ability]:
    """A captive holder still blocks his ability. A dead or dismissed one does not."""
    held = {officer.ability for officer in reader.serving(warband)}
    return [
        ability for ability in open_to(reader.warband(warband).nation, captain=False) if ability not in held
    ]


def check_ability(run: Run, warband: str, ability: Ability, *, captain: bool) -> None:
    nation = run.world.warband(warband).nation
    if NATIONAL.get(ability, nation) is not nation:
        message = _(
            "{ability} belongs to another nation: {nation}.",
            ability=ability.label,
            nation=NATIONAL[ability].label,
        )
        run.forbid("R32", message)
    if ability in CAPTAINS_ONLY and not captain:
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
