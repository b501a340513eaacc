"""What was left for the referee, in words."""

from ledger.events import Event
from ledger.model.requests import LetterDeclined, RequestDeclined, RequestMade
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.narration.narrator import Narrator, tells


@tells(RequestMade)
def request_made(fact: RequestMade, event: Event, narrator: Narrator) -> str:
    warband = narrator.subject(event)
    if fact.name:
        return _(
            "{warband} asks the referee to record the battle {name}.", warband=warband, name=quoted(fact.name)
        )
    return _("{warband} asks the referee to record a late entry.", warband=warband)


@tells(RequestDeclined)
def request_declined(fact: RequestDeclined, event: Event, narrator: Narrator) -> str:
    return _(
        "The referee will not record what {warband} asked for in entry {n}: {reason}",
        warband=narrator.subject(event),
        n=fact.entry,
        reason=fact.reason,
    )


@tells(LetterDeclined)
def letter_declined(fact: LetterDeclined, event: Event, narrator: Narrator) -> str:
    return _(
        "The referee will not take a letter from {warband}: {reason}", warband=fact.sender, reason=fact.reason
    )
