"""A battle in words."""

from collections.abc import Sequence

from ledger.events import Event
from ledger.model.battle import BattleBegan, BattleEnded, SideAdded, Stake, SurrenderAccepted, victors
from ledger.model.confirmation import BattleConfirmed
from ledger.model.vocabulary import Terrain
from ledger.text.language import N_, _
from projections.narration.narrator import Narrator, tells
from projections.narration.supplies import expiry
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
