"""What befell a man or a warband, as a player would tell it: the result alone, with no grounds.

Receipts, the story's pages, the evening's message and the chronicle are all made of these sentences.
One about an officer begins with his name, in either language, so that several can be joined.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby

from attrs import field, frozen

from ledger.events import Event, RuleWaived
from ledger.model import battle, fleet, gear, officer, recruits, roster, tabletop, training, warband
from ledger.model.campaign import RulingApplied
from ledger.model.dispute import DisputeRaised, DisputeSettled
from ledger.model.inputs import InputUnused
from ledger.model.vocabulary import Outcome
from ledger.text.language import N_, _, ngettext
from ledger.text.phrases import worded
from ledger.text.rule_names import rule_in_words
from projections.narration.narrator import Narrator
from projections.warband.reasons import Namer


class Weight(IntEnum):
    DEATH = 0
    GRAVE = 1
    NOTABLE = 2
    PLAIN = 3
    MONEY = 4


@frozen
class Headline:
    text: str
    weight: Weight
    event: Event | None = field(default=None, eq=False)
    """None if it sums up several."""


GRAVE = (officer.OfficerDied, officer.OfficerCaptured, officer.OfficerFreed, DisputeRaised, DisputeSettled)
_NOTABLE = (
    *(warband.WarbandFounded, officer.EscapeFailed, training.SkillLearned, training.CharacteristicImproved),
    *(roster.InjuryLasted, roster.OfficerDismissed, roster.WarbandRetired, fleet.ShipGained, fleet.ShipLost),
    officer.OfficerJoined,
)
_UNSAID = (
    *(RulingApplied, InputUnused, warband.QuestionRaised, warband.CaptainLost, officer.StartingXpSet),
    *(recruits.CandidateHired, recruits.RerollsAllowed, recruits.RerollSpent, officer.GameMissed),
    *(warband.GoldMoved, warband.LuckMoved, officer.XpGained),
)
_CITED = re.compile(r" \(R\d+(, [RA]\d+)*\)")
_SENTENCES: dict[tuple[type, str | None], str] = {
    (officer.OfficerJoined, None): N_("{name} signed on."),
    (officer.OfficerDied, "wounds"): N_("{name} died."),
    (officer.OfficerDied, "hanged"): N_("{name} was hanged."),
    (officer.OfficerCaptured, None): N_("{name} was captured by {captor}."),
    (officer.EscapeFailed, None): N_("{name} failed to escape."),
    (officer.OfficerFreed, "released"): N_("{name} was set free."),
    (officer.OfficerFreed, "ransomed"): N_("{name} was ransomed from {captor}."),
    (officer.OfficerFreed, "swapped"): N_("{name} came home in a swap with {captor}."),
    (officer.OfficerFreed, "rescued"): N_("{name} was rescued from {captor}."),
    (officer.OfficerFreed, "escaped"): N_("{name} escaped from {captor}."),
    (officer.OfficerFreed, "left-for-dead"): N_("{name} survived the gallows, with a Dodger's luck."),
    (roster.OfficerDismissed, None): N_("{name} was dismissed."),
    (roster.WarbandRetired, None): N_("{name} left the campaign."),
    (warband.WarbandFounded, None): N_("{name} joined the campaign."),
}
"""By the fact and its cause."""


def closed(line: str) -> str:
    """A typed reason may lack its full stop, and would run into the next sentence."""
    return line if line.endswith((".", "!", "?", "…")) else f"{line}."


def deeds(events: Sequence[Event], name: Namer) -> Iterator[Headline]:
    """In the order of the events. A founding speaks for all that came with it."""
    narrator = Narrator(name)
    founded = {event.stamp.place for event in events if type(event.fact) is warband.WarbandFounded}
    events = [e for e in events if e.stamp.place not in founded or type(e.fact) is warband.WarbandFounded]
    for _place, same in groupby(events, lambda event: event.stamp.place):
        step = list(same)
        for event, said in narrator.in_runs(e for e in step if not isinstance(e.fact, _UNSAID)):
            if headline := _headline(event, _sentence(event, name) or said[0], step, name):
                yield Headline(headline.text, headline.weight, event)


def _sentence(event: Event, name: Namer) -> str | None:
    """None leaves it to the narrator."""
    who = name(event.originator_id)
    match fact := event.fact:
        case training.CharacteristicImproved():
            return _("{name} advanced in {what}.", name=who, what=fact.characteristic.label)
        case training.SkillLearned(cause="advance"):
            return _("{name} advanced with the skill {skill}.", name=who, skill=fact.skill)
        case roster.InjuryLasted():
            return _("{name} took a lasting injury: {injury}.", name=who, injury=fact.injury)
        case fleet.ShipGained(cause="prize", other=str(other)):
            return _(
                "{name} took {ship} from {other} as a prize.",
                name=who,
                ship=fact.ship.name,
                other=name(other),
            )
        case fleet.ShipGained(cause="bought"):
            return _("{name} gained a ship, {ship}.", name=who, ship=fact.ship.name)
        case fleet.ShipLost():
            gone = (
                N_("{name} sold the ship {ship}.")
                if fact.cause == "sold"
                else N_("{name} lost the ship {ship}.")
            )
            return _(gone, name=who, ship=fact.called)
        case tabletop.WindRolled(wind=wind):
            return _("Wind: {direction}, strength {n}.", direction=wind.direction.label, n=wind.strength)
    sentence = _SENTENCES.get((type(fact), getattr(fact, "cause", None)))
    captor = getattr(fact, "captor", None)
    return sentence and _(sentence, name=who, captor=captor and name(captor))


def _headline(event: Event, narrated: str, step: Sequence[Event], name: Namer) -> Headline | None:
    who = name(event.originator_id)
    dead = [each.originator_id for each in step if type(each.fact) is officer.OfficerDied]
    match fact := event.fact:
        case officer.OfficerDied():
            return Headline(narrated, Weight.DEATH)
        case warband.CaptainAppointed():
            return Headline(_("{name} is the captain.", name=name(fact.officer)), Weight.GRAVE)
        case officer.InjuryResolved():
            return None if event.originator_id in dead else _injury(fact, who)
        case battle.BattleEnded() | battle.SideAdded():
            return _result(fact, who, narrated, name)
        case battle.BattleBegan() if any(type(each.fact) is battle.BattleEnded for each in step):
            return None
        case gear.ItemGained() | gear.ItemLost() if dead:
            return None
        case DisputeRaised():
            return Headline(closed(_("Disputed: {claim}", claim=worded(fact.claim))), Weight.GRAVE)
        case DisputeSettled():
            return Headline(closed(_("The verdict: {verdict}", verdict=fact.verdict)), Weight.GRAVE)
        case RuleWaived():
            return Headline(waiver_in_words(fact, step, name), Weight.NOTABLE)
    narrated = _CITED.sub("", narrated)
    grave, notable = isinstance(fact, GRAVE), isinstance(fact, _NOTABLE)
    return Headline(closed(narrated), Weight.GRAVE if grave else Weight.NOTABLE if notable else Weight.PLAIN)


def _injury(fact: officer.InjuryResolved, who: str) -> Headline | None:
    if fact.dodged:
        return Headline(_("{name} came away unhurt, with a Dodger's luck.", name=who), Weight.NOTABLE)
    if fact.misses:
        said = ngettext("{name} must miss {n} game", "{name} must miss {n} games", fact.misses, name=who)
        return Headline(f"{said}.", Weight.NOTABLE)
    if fact.fate or not fact.outcome:  # A fact of its own tells it.
        return None
    if fact.outcome is Outcome.RECOVERED:
        return Headline(_("{name} recovers.", name=who), Weight.PLAIN)
    return Headline(_("{name} was hurt ({outcome}).", name=who, outcome=fact.outcome.label), Weight.NOTABLE)


def _result(fact: battle.BattleEnded | battle.SideAdded, called: str, narrated: str, name: Namer) -> Headline:
    won = fact.winners or (battle.victors(fact.surrenders) if type(fact) is battle.BattleEnded else ())
    if fact.draw:
        said = _("{battle} was a draw.", battle=called)
    elif getattr(fact, "soldiers_won", False):
        said = _("{names} won {battle}.", names=_("The soldiers"), battle=called)
    elif won:
        said = _("{names} won {battle}.", names=", ".join(map(name, won)), battle=called)
    else:
        said = narrated if type(fact) is battle.SideAdded else _("The battle {name} ends.", name=called)
    return Headline(said, Weight.NOTABLE)


def waiver_in_words(
    waived: RuleWaived,
    step: Sequence[Event],
    name: Namer,
    purses: Mapping[tuple[str, str], int] | None = None,
) -> str:
    """`step` holds the events of the command that broke the rule, and `purses` the balances before it."""
    paid: Counter[str] = Counter()
    for event in step:
        if type(event.fact) is warband.GoldMoved and event.fact.change < 0:
            paid[event.originator_id] -= event.fact.change
    if waived.rule == "purse" and len(paid) == 1:
        ((payer, n),) = paid.items()
        had = (purses or {}).get((payer, "gold"))
        sentence = (
            N_("{warband} spent {n} gold with {had} in the purse.")
            if had is not None and 0 < had < n
            else N_("{warband} spent {n} gold, more than the purse held.")
        )
        broke = _(sentence, warband=name(payer), n=n, had=had)
    else:
        broke = _("It is against the rule {rule}.", rule=rule_in_words(waived.rule))
    return f"{broke} {closed(_('Recorded anyway: {reason}', reason=worded(waived.reason)))}"
