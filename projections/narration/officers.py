"""An officer's career in words."""

from ledger.events import Event
from ledger.model.officer import (
    AbilityGained,
    CaptureSpared,
    EscapeFailed,
    GameMissed,
    InjuryResolved,
    OfficerCaptured,
    OfficerDied,
    OfficerFreed,
    OfficerJoined,
    StartingXpSet,
    XpGained,
)
from ledger.model.recruits import CandidateHired, CandidateOffered, RerollsAllowed, RerollSpent
from ledger.model.training import CharacteristicImproved, ListGained, SkillLearned
from ledger.model.vocabulary import Source
from ledger.text.language import N_, _, ngettext
from projections.narration.narrator import Narrator, tells
from projections.warband.candidates import gift_in_words


@tells(OfficerJoined)
def joined(fact: OfficerJoined, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} joins {warband}: {rank}, {profile}.",
        name=fact.name,
        warband=narrator.name(fact.warband),
        rank=fact.rank.label,
        profile=fact.profile,
    )


@tells(StartingXpSet)
def starting_xp(fact: StartingXpSet, event: Event, narrator: Narrator) -> list[str]:
    if fact.source is Source.SUPPLEMENT:
        return []
    return [_("{name} starts with {xp} XP.", name=narrator.subject(event), xp=fact.xp)]


@tells(XpGained)
def xp_gained(fact: XpGained, event: Event, narrator: Narrator) -> str:
    if not fact.gain:  # As when the award was sent together with the injury roll that killed him.
        return _("No XP is awarded to {name}.", name=narrator.subject(event))
    return ngettext("{name} gains {n} XP.", "{name} gains {n} XP.", fact.gain, name=narrator.subject(event))


@tells(AbilityGained)
def ability_gained(fact: AbilityGained, event: Event, narrator: Narrator) -> str:
    return _("{name} has the ability {ability}.", name=narrator.subject(event), ability=fact.ability.label)


@tells(InjuryResolved)
def injury_resolved(fact: InjuryResolved, event: Event, narrator: Narrator) -> list[str]:
    name = narrator.subject(event)
    outcome = meant.label if (meant := fact.fate or fact.outcome) else _("death")
    if fact.dodged:
        said = [_("{name} shrugs off injury result {n} as a Dodger: full recovery.", name=name, n=fact.row)]
    else:
        said = [_("Injury result {n} for {name}: {outcome}.", name=name, n=fact.row, outcome=outcome)]
    if fact.house:
        said.append(_("That row of the table is the club's own: a house rule."))
    if fact.treated_by:
        surgeon = narrator.name(fact.treated_by)
        said.append(
            _(
                "{name}, the Surgeon, raised it from {n} to {to}.",
                name=surgeon,
                n=fact.result - 1,
                to=fact.result,
            )
        )
    if fact.misses:
        said.append(ngettext("He must miss {n} game.", "He must miss {n} games.", fact.misses))
    return said


@tells(GameMissed)
def game_missed(fact: GameMissed, event: Event, narrator: Narrator) -> str:
    return _("{name} misses this game, as he must.", name=narrator.subject(event))


@tells(OfficerCaptured)
def captured(fact: OfficerCaptured, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} is captured by {captor}.", name=narrator.subject(event), captor=narrator.name(fact.captor)
    )


@tells(CaptureSpared)
def capture_spared(fact: CaptureSpared, event: Event, narrator: Narrator) -> str:
    name = narrator.subject(event)
    if fact.captor:
        return _("{name} is already a captive of {captor}.", name=name, captor=narrator.name(fact.captor))
    return _("{name} gets away: there is no other warband to hold him.", name=name)


@tells(EscapeFailed)
def escape_failed(fact: EscapeFailed, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} fails to escape: the roll had to be at most {n}.", name=narrator.subject(event), n=fact.needed
    )


FREED = {
    "released": N_("{captor} frees {name}."),
    "ransomed": N_("{captor} frees {name} for a ransom."),
    "swapped": N_("{captor} frees {name} in a swap."),
    "rescued": N_("{name} is rescued from {captor}."),
    "escaped": N_("{name} escapes from {captor}."),
    "left-for-dead": N_("{captor} hangs {name}, but the Dodger is left for dead and gets home."),
}


@tells(OfficerFreed)
def freed(fact: OfficerFreed, event: Event, narrator: Narrator) -> str:
    return _(FREED[fact.cause], name=narrator.subject(event), captor=narrator.name(fact.captor))


@tells(OfficerDied)
def died(fact: OfficerDied, event: Event, narrator: Narrator) -> str:
    sentence = {
        "hanged": N_("{name} is hanged."),
        "wounds": N_("{name} dies of his wounds."),
        "earlier": N_("{name} had already died."),
    }[fact.cause]
    return _(sentence, name=narrator.subject(event))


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


@tells(CandidateOffered)
def offered(fact: CandidateOffered, event: Event, narrator: Narrator) -> str:
    man = fact.candidate
    return _(
        "Candidate {n} for {warband}: {rank}, {primary} / {secondary}, {ability}.",
        n=man.number,
        warband=narrator.subject(event),
        rank=man.rank.label,
        primary=man.primary.label,
        secondary=man.secondary.label,
        ability=gift_in_words(man.gifted, man.ability),
    )


@tells(CandidateHired)
def hired(fact: CandidateHired, event: Event, narrator: Narrator) -> str:
    return _("{name} was candidate {n}.", name=narrator.name(fact.officer), n=fact.number)


@tells(RerollsAllowed)
def allowed(fact: RerollsAllowed, event: Event, narrator: Narrator) -> str:
    return _(
        "The Recruiter's rerolls for {warband} in turn {turn}: {n}.",
        warband=narrator.subject(event),
        turn=fact.turn,
        n=fact.count,
    )


@tells(RerollSpent)
def spent(fact: RerollSpent, event: Event, narrator: Narrator) -> str:
    return _("A reroll is spent on candidate {n}: {die}.", n=fact.number, die=fact.die.label)
