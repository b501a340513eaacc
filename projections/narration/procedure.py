"""Turns, rulings, disputes, waivers, questions, requests and unused inputs in words."""

from ledger.events import Event, RuleWaived
from ledger.model.campaign import CampaignNamed, RulingApplied, RulingMade, TurnEnded
from ledger.model.dice import RollDeclined
from ledger.model.dispute import DisputeRaised, DisputeSettled
from ledger.model.inputs import InputUnused
from ledger.model.requests import LetterDeclined, RequestDeclined, RequestMade
from ledger.model.warband import QuestionRaised
from ledger.text.language import _
from ledger.text.phrases import worded
from ledger.text.rule_names import rule_in_words
from ledger.text.spelling import quoted
from projections.narration.narrator import Narrator, tells
from projections.rulebook.rulings import reading_name
from projections.warband.owed import owed_in_words, prompt


@tells(CampaignNamed)
def campaign_named(fact: CampaignNamed, event: Event, narrator: Narrator) -> str:
    return _("The campaign is now called “{name}”.", name=fact.name)


@tells(TurnEnded)
def turn_ended(fact: TurnEnded, event: Event, narrator: Narrator) -> str:
    return _("Turn {turn} ends.", turn=fact.turn)


@tells(RulingApplied)
def ruling_applied(fact: RulingApplied, event: Event, narrator: Narrator) -> str:
    return _(
        "By the ruling “{title}”: {reading}.",
        title=fact.ruling.label,
        reading=reading_name(fact.ruling, fact.reading),
    )


@tells(RuleWaived)
def rule_waived(fact: RuleWaived, event: Event, narrator: Narrator) -> str:
    return _(
        "Irregular: recorded against the rule {rule}. Reason: {reason}",
        rule=rule_in_words(fact.rule),
        reason=worded(fact.reason),
    )


@tells(RollDeclined)
def roll_declined(fact: RollDeclined, event: Event, narrator: Narrator) -> str:
    return _("Declined for {name}: {die}.", name=narrator.subject(event), die=fact.purpose.label)


@tells(QuestionRaised)
def question_raised(fact: QuestionRaised, event: Event, narrator: Narrator) -> str:
    return owed_in_words(prompt(fact.question, narrator.name))


@tells(RulingMade)
def ruling_made(fact: RulingMade, event: Event, narrator: Narrator) -> list[str]:
    reading = reading_name(fact.ruling, fact.reading)
    said = _("Ruling on “{title}”: {reading}.", title=fact.ruling.label, reading=reading)
    return [said, _("Reason: {reason}", reason=worded(fact.reason))]


@tells(DisputeRaised)
def dispute_raised(fact: DisputeRaised, event: Event, narrator: Narrator) -> str:
    return _("Entry #{entry} is disputed: {claim}", entry=fact.entry, claim=worded(fact.claim))


@tells(DisputeSettled)
def dispute_settled(fact: DisputeSettled, event: Event, narrator: Narrator) -> str:
    return _("Verdict on the dispute #{entry}: {verdict}", entry=fact.raised_in, verdict=fact.verdict)


def unused_in_words(fact: InputUnused) -> str:
    what = f"{fact.input.label} ({fact.die.label})" if fact.die else fact.input.label
    return _("Not used: {what}, as {why}.", what=what, why=fact.why.label)


@tells(InputUnused)
def input_unused(fact: InputUnused, event: Event, narrator: Narrator) -> str:
    return unused_in_words(fact)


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
