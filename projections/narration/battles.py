"""A battle in words, with its scenario roll and supplies."""

from collections.abc import Sequence

from ledger.events import Event
from ledger.model.battle import BattleBegan, BattleEnded, SideAdded, Stake, Supply, SurrenderAccepted, victors
from ledger.model.confirmation import BattleConfirmed
from ledger.model.supplies import RapierLuckSpent, RapierRoll, ScenarioRolled, SupplyRolled
from ledger.model.vocabulary import Terrain
from ledger.text.language import N_, _
from projections.narration.narrator import Narrator, tells
from projections.warband.reasons import Namer


def setting_in_words(
    scenario: str | None, terrain: Terrain | None, stake: Stake | None, name: Namer
) -> list[str]:
    said = [_("Scenario: {scenario}.", scenario=scenario)] if scenario else []
    if terrain:
        said.append(_("It is fought {terrain}.", terrain=terrain.label))
    if stake:
        sentence = (
            N_("At stake is {name}, whom {captor} means to hang.")
            if stake.condemned
            else N_("At stake is {name}, a prisoner of {captor}.")
        )
        said.append(_(sentence, name=name(stake.officer), captor=name(stake.captor)))
    return said


@tells(BattleBegan)
def began(fact: BattleBegan, event: Event, narrator: Narrator) -> list[str]:
    warbands = narrator.names(side.warband for side in fact.sides)
    said = [_("The battle {name}: {warbands}.", name=fact.name, warbands=warbands)]
    said += [_("A solo game against the soldiers.")] if len(fact.sides) == 1 else []
    said += setting_in_words(fact.scenario, fact.terrain, fact.stake, narrator.name)
    if benched := [officer for side in fact.sides for officer in side.benched]:
        said.append(_("Sat out: {names}.", names=narrator.names(benched)))
    return said


@tells(BattleEnded)
def ended(fact: BattleEnded, event: Event, narrator: Narrator) -> list[str]:
    said = [_("The battle {name} ends.", name=narrator.subject(event))] if fact.later else []
    return [
        *said,
        *outcome_in_words([fact], narrator),
        *(expiry(supply, narrator) for supply in fact.expired),
    ]


@tells(SideAdded)
def side_added(fact: SideAdded, event: Event, narrator: Narrator) -> list[str]:
    said = [_("A side adds its account of the battle {name}.", name=narrator.subject(event))]
    said += setting_in_words(fact.scenario, fact.terrain, fact.stake, narrator.name)
    said += [_("Sat out: {names}.", names=narrator.names(fact.benched))] if fact.benched else []
    return [*said, *outcome_in_words([fact], narrator)]


@tells(SurrenderAccepted)
def surrender_accepted(fact: SurrenderAccepted, event: Event, narrator: Narrator) -> list[str]:
    said = outcome_in_words([SideAdded(surrenders=fact.surrenders)], narrator)
    return said or [_("The battle {name} has that surrender already.", name=narrator.subject(event))]


@tells(BattleConfirmed)
def confirmed(fact: BattleConfirmed, event: Event, narrator: Narrator) -> list[str]:
    sentence = (
        N_("{warband} confirms the battle {name}.")
        if fact.by_player
        else N_("The referee confirms the battle {name} for {warband}.")
    )
    return [_(sentence, warband=narrator.name(fact.warband), name=narrator.subject(event))]


def outcome_in_words(accounts: Sequence[BattleEnded | SideAdded], narrator: Narrator) -> list[str]:
    out = dict.fromkeys(officer for each in accounts for officer in each.out)
    winners = dict.fromkeys(winner for each in accounts for winner in each.winners)
    said = [_("Put out of action: {names}.", names=narrator.names(out))] if out else []
    surrenders = list(dict.fromkeys(given for each in accounts for given in each.surrenders))
    for surrender in surrenders:
        sentence = (
            N_("{by} surrenders to {to}, with compensation.")
            if surrender.compensated
            else N_("{by} surrenders to {to}, without compensation.")
        )
        said.append(_(sentence, by=narrator.name(surrender.by), to=narrator.name(surrender.to)))
    # A side's account alone cannot tell whether the battle has named its winner already.
    ends = [each for each in accounts if type(each) is BattleEnded]
    if any(each.draw for each in accounts):
        said.append(_("The game is drawn."))
    elif any(each.soldiers_won for each in ends):
        said.append(_("The soldiers win."))
    elif won := list(winners) or (victors(surrenders) if ends else ()):
        said.append(_("Victory goes to: {names}.", names=narrator.names(won)))
    return said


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
