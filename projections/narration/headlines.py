"""Events as a player would tell them at the table: the result alone, gravest first, with no grounds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby

from attrs import frozen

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
from projections.warband.reasons import Namer, reason

Moved = warband.GoldMoved | warband.LuckMoved
MOST_NAMED = 3
"""More men than this who gain the same XP are only counted."""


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


GRAVE = (officer.OfficerDied, officer.OfficerCaptured, officer.OfficerFreed, DisputeRaised, DisputeSettled)
_NOTABLE = (
    *(warband.WarbandFounded, officer.EscapeFailed, training.SkillLearned, training.CharacteristicImproved),
    *(roster.InjuryLasted, roster.OfficerDismissed, roster.WarbandRetired, fleet.ShipGained, fleet.ShipLost),
)
_UNSAID = (
    *(RulingApplied, InputUnused, warband.QuestionRaised, warband.CaptainLost, officer.StartingXpSet),
    *(recruits.CandidateHired, recruits.RerollsAllowed, recruits.RerollSpent, officer.GameMissed),
)
_SUMMED = (warband.GoldMoved, warband.LuckMoved, officer.XpGained, officer.OfficerJoined)
_CITED = re.compile(r" \(R\d+(, [RA]\d+)*\)")
_TOLD_BY_WHAT_IT_BOUGHT = {"founding", "opening", "hire", "ability"}


def signed(n: int) -> str:
    return f"{n:+}".replace("-", "−") if n else "0"


def closed(line: str) -> str:
    """A typed reason may lack its full stop, and would run into the next sentence."""
    return line if line.endswith((".", "!", "?", "…")) else f"{line}."


def headlines(events: Sequence[Event], name: Namer) -> list[Headline]:
    narrator, found = Narrator(name), []
    founded = {event.stamp.place for event in events if type(event.fact) is warband.WarbandFounded}
    events = [e for e in events if e.stamp.place not in founded or type(e.fact) is warband.WarbandFounded]
    for _place, same in groupby(events, lambda event: event.stamp.place):
        step = list(same)
        for event, said in narrator.in_runs(e for e in step if not isinstance(e.fact, _UNSAID + _SUMMED)):
            if headline := _headline(event, said[0], step, name):
                found.append(headline)
    found += _summed(events, name)
    return sorted(dict.fromkeys(found), key=lambda each: each.weight)


def _headline(event: Event, narrated: str, step: Sequence[Event], name: Namer) -> Headline | None:
    """Most facts are told in the narrator's first sentence."""
    who = name(event.originator_id)
    dead = [each.originator_id for each in step if type(each.fact) is officer.OfficerDied]
    match fact := event.fact:
        case officer.OfficerDied():
            died = narrated if fact.cause == "hanged" else _("{name} died.", name=who)
            return Headline(died, Weight.DEATH)
        case officer.OfficerFreed(cause="released"):
            narrated = _("{name} is set free", name=who)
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
        case tabletop.WindRolled(wind=wind):
            narrated = _("Wind: {direction}, strength {n}.", direction=wind.direction.label, n=wind.strength)
        case RuleWaived():
            return Headline(waiver_in_words(fact, step, name), Weight.NOTABLE)
    narrated = _CITED.sub("", narrated)
    grave, notable = isinstance(fact, GRAVE), isinstance(fact, _NOTABLE)
    return Headline(closed(narrated), Weight.GRAVE if grave else Weight.NOTABLE if notable else Weight.PLAIN)


def _injury(fact: officer.InjuryResolved, who: str) -> Headline | None:
    if fact.dodged:
        return Headline(_("{name} dodged the injury.", name=who), Weight.NOTABLE)
    if fact.misses:
        said = ngettext("{name} must miss {n} game", "{name} must miss {n} games", fact.misses, name=who)
        return Headline(f"{said}.", Weight.NOTABLE)
    if fact.fate or not fact.outcome:  # A fact of its own tells it.
        return None
    if fact.outcome is Outcome.RECOVERED:
        return Headline(_("{name} recovers.", name=who), Weight.PLAIN)
    return Headline(f"{who}: {fact.outcome.label}.", Weight.NOTABLE)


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


def _summed(events: Sequence[Event], name: Namer) -> Iterator[Headline]:
    if joined := [event.fact.name for event in events if type(event.fact) is officer.OfficerJoined]:
        yield Headline(_("{names} signed on.", names=", ".join(joined)), Weight.NOTABLE)
    xp: Counter[str] = Counter()
    for event in events:
        if type(event.fact) is officer.XpGained:
            xp[event.originator_id] += event.fact.gain
    if len(xp) > MOST_NAMED and len(set(xp.values())) == 1:
        gain = signed(max(xp.values()))
        said = ngettext("{gain} XP to {n} officer", "{gain} XP each to {n} officers", len(xp), gain=gain)
        yield Headline(f"{said}.", Weight.PLAIN)
    elif xp:
        gains = ", ".join(f"{name(man)} {signed(gain)}" for man, gain in xp.items())
        yield Headline(_("XP: {gains}.", gains=gains), Weight.PLAIN)
    for event in events:
        if type(paid := event.fact) is warband.GoldMoved and paid.cause == "paid" and paid.subject:
            said = _(
                "{payer} paid {payee} {n} gold: {words}",
                payer=name(event.originator_id),
                payee=name(paid.subject),
                n=-paid.change,
                words=paid.text,
            )
            yield Headline(closed(said), Weight.PLAIN)
    moves = [e.fact for e in events if isinstance(e.fact, Moved)]
    for said in moves_in_words([each for each in moves if each.cause not in _TOLD_BY_WHAT_IT_BOUGHT], name):
        yield Headline(said, Weight.MONEY)


def moves_in_words(moves: Sequence[Moved], name: Namer) -> list[str]:
    """A sentence for each reason. An Aristocrat's bonus stands beside what earned it."""
    groups: dict[object, list[Moved]] = defaultdict(list)
    for move in moves:
        if not (move.change or move.cause == "loot" or getattr(move, "shortfall", 0)):
            continue
        doubled = getattr(move, "doubled_by", None)
        groups[type(move), move.cause.removesuffix("-bonus"), move.subject, move.text, doubled].append(move)
    return [_move_in_words(alike, name) for alike in groups.values()]


def _move_in_words(alike: Sequence[Moved], name: Namer) -> str:
    earned = [move for move in alike if not move.cause.endswith("-bonus")] or list(alike)
    first, n = earned[0], sum(move.change for move in earned)
    if first.cause == "loot":
        return _("Loot {n}.", n=n)
    if first.cause == "compensation-paid":
        return _("Paid {n} for the surrender.", n=-n)
    why = reason(first, name).removesuffix(".") or (
        _("Gold") if type(first) is warband.GoldMoved else _("Luck")
    )
    if first.cause == "release" and first.subject:
        why = _("{name} is set free", name=name(first.subject))
    said = f"{why[0].upper()}{why[1:]}: {signed(n)}"
    if len(earned) < len(alike):
        bonus = signed(sum(move.change for move in alike) - n)
        said = _("{said}, and {bonus} for the Aristocrat", said=said, bonus=bonus)
    if getattr(first, "doubled_by", None):
        said = _("{said}, doubled by the Aristocrat", said=said)
    if any(getattr(move, "shortfall", 0) for move in alike):
        lost = first.cause in ("lose", "spend")
        said += f" ({_('Luck stops at zero') if lost else _('Luck is at its cap')})"
    return f"{said}."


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
