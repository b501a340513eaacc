"""The scenario roll and a battle's supplies in words."""

from ledger.events import Event
from ledger.model.battle import Supply
from ledger.model.supplies import RapierLuckSpent, RapierRoll, ScenarioRolled, SupplyRolled
from ledger.text.language import _
from projections.narration.narrator import Narrator, tells


def expiry(supply: Supply, narrator: Narrator) -> str:
    holder, what = narrator.name(supply.holder), supply.kind.label
    if supply.item:
        return _("Expired for {name}: {what}, {n} unspent.", name=holder, what=what, n=supply.left)
    return _("Expired for {name}: {what}, any left of {n}.", name=holder, what=what, n=supply.amount)


@tells(SupplyRolled)
def rolled(fact: SupplyRolled, event: Event, narrator: Narrator) -> list[str]:
    supply = fact.supply
    said = [expiry(fact.replaces, narrator)] if fact.replaces and fact.replaces.left > 0 else []
    holder = narrator.name(supply.holder)
    return [*said, _("{name} brings {what}: {n}.", name=holder, what=supply.kind.label, n=supply.amount)]


@tells(RapierLuckSpent)
def spent(fact: RapierLuckSpent, event: Event, narrator: Narrator) -> str:
    on = roll.label if (roll := RapierRoll.named(fact.on)) else fact.on
    return _("{name} spends {n} rapier Luck ({on}).", name=narrator.name(fact.officer), n=fact.points, on=on)


@tells(ScenarioRolled)
def scenario(fact: ScenarioRolled, event: Event, narrator: Narrator) -> list[str]:
    said = [
        _("{name}, being Seasoned, has the {face} rolled again.", name=narrator.name(captain), face=face)
        for captain, face in zip(fact.captains, fact.faces, strict=False)
    ]
    result = f"{fact.faces[-1]} ({fact.scenario})" if fact.scenario else fact.faces[-1]
    warbands = narrator.names(fact.warbands)
    return [*said, _("The scenario roll for {warbands} is {result}.", warbands=warbands, result=result)]
