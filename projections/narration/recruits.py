"""Recruiting in words."""

from ledger.events import Event
from ledger.model.recruits import CandidateHired, CandidateOffered, RerollsAllowed, RerollSpent
from ledger.text.language import _
from projections.narration.narrator import Narrator, tells
from projections.warband.candidates import gift_in_words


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
