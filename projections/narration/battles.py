"""A battle in words."""

from ledger.battle import BattleBegan, BattleEnded
from ledger.events import Event
from ledger.language import N_, _
from projections.narration.narrator import Narrator, tells


@tells(BattleBegan)
def began(fact: BattleBegan, event: Event, narrator: Narrator) -> list[str]:
    warbands = narrator.names(side.warband for side in fact.sides)
    said = [_("The battle {name}: {warbands}.", name=fact.name, warbands=warbands)]
    if benched := [officer for side in fact.sides for officer in side.benched]:
        said.append(_("Sat out: {names}.", names=narrator.names(benched)))
    return said


@tells(BattleEnded)
def ended(fact: BattleEnded, event: Event, narrator: Narrator) -> list[str]:
    said = [_("Put out of action: {names}.", names=narrator.names(fact.out))] if fact.out else []
    for surrender in fact.surrenders:
        sentence = (
            N_("{by} surrenders to {to}, with compensation.")
            if surrender.compensated
            else N_("{by} surrenders to {to}, without compensation.")
        )
        said.append(_(sentence, by=narrator.name(surrender.by), to=narrator.name(surrender.to)))
    return said
