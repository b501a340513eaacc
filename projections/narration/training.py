"""An officer's training in words."""

from ledger.events import Event
from ledger.model.training import CharacteristicImproved, ListGained, SkillLearned
from ledger.text.language import N_, _
from projections.narration.narrator import Narrator, tells

LEARNED = {
    "starting": N_("{name} starts with the skill {skill}."),
    "advance": N_("{name} advances and learns the skill {skill}."),
    "award": N_("{name} gains the skill {skill}."),
}


@tells(SkillLearned)
def learned(fact: SkillLearned, event: Event, narrator: Narrator) -> str:
    return _(LEARNED[fact.cause], name=narrator.subject(event), skill=fact.skill)


@tells(CharacteristicImproved)
def improved(fact: CharacteristicImproved, event: Event, narrator: Narrator) -> str:
    name, what = narrator.subject(event), fact.characteristic.label
    return _("{name} advances: {characteristic} improves by 1.", name=name, characteristic=what)


@tells(ListGained)
def list_gained(fact: ListGained, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} has a second secondary list: {list}.", name=narrator.subject(event), list=fact.list.label
    )
