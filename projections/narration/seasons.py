"""What was brought from an earlier season, in words."""

from ledger.events import Event
from ledger.model.seasons import CareerCarried
from ledger.text.language import _
from projections.narration.narrator import Narrator, tells


@tells(CareerCarried)
def career_carried(fact: CareerCarried, event: Event, narrator: Narrator) -> str:
    return _(
        "{name} has a career behind him. XP earned: {xp}. Advances taken: {advances}.",
        name=narrator.subject(event),
        xp=fact.earned_xp,
        advances=fact.advances,
    )
