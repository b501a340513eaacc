"""A battle in a few sentences, beginning with what mattered. Each man's deeds are joined into one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby

from attrs import frozen

from ledger.events import Event
from ledger.model import fleet, officer, roster, training, warband
from ledger.model.battle import Battle
from ledger.streams import OFFICER, kind_of
from ledger.text.language import _, ngettext
from projections.chronicle.results import in_a_row, result_told
from projections.narration.deeds import Headline, Weight, deeds
from projections.replay.history import Moment
from projections.warband.reasons import Namer


class Matters(IntEnum):
    """How much a sentence does. Those above the result lead the tale."""

    DEATH = 0
    RESCUE = 1
    PRIZE = 2
    DODGE = 3
    RESULT = 4
    CAPTIVE = 5
    ADVANCE = 6
    WOUND = 7
    ROSTER = 8


@frozen
class Sentence:
    text: str
    matters: Matters
    about: str | None = None
    """The name of the one man or warband that it is about."""


_MATTERS: dict[type, Matters] = {
    **dict.fromkeys((officer.OfficerDied, warband.CaptainAppointed), Matters.DEATH),
    **dict.fromkeys((officer.OfficerCaptured, officer.OfficerFreed, officer.EscapeFailed), Matters.CAPTIVE),
    **dict.fromkeys((training.SkillLearned, training.CharacteristicImproved), Matters.ADVANCE),
    **dict.fromkeys((officer.InjuryResolved, roster.InjuryLasted), Matters.WOUND),
    **dict.fromkeys((officer.OfficerJoined, roster.OfficerDismissed), Matters.ROSTER),
    **dict.fromkeys((warband.WarbandFounded, fleet.ShipGained, fleet.ShipLost), Matters.ROSTER),
    roster.WarbandRetired: Matters.CAPTIVE,
}
_BY_CAUSE: dict[str | None, Matters] = {
    "rescued": Matters.RESCUE,
    "escaped": Matters.RESCUE,
    "prize": Matters.PRIZE,
    "left-for-dead": Matters.DODGE,
}


def tale(moment: Moment, battle: Battle, events: Sequence[Event], upset: str | None = None) -> list[Sentence]:
    """Hires and ships that were bought are left to the careers and the appendix."""
    result = result_told(battle, moment.name)
    if upset:
        result = _("An upset: {result} {odds}", result=result, odds=upset)
    sentences = [Sentence(result, Matters.RESULT), *joined(moment, worth_telling(events, moment.name))]
    return sorted(
        (each for each in sentences if each.matters < Matters.ROSTER), key=lambda each: each.matters
    )


def between_games(moment: Moment, events: Sequence[Event]) -> list[Sentence]:
    """In the order in which they began."""
    return joined(moment, worth_telling(events, moment.name))


def life_told(moment: Moment, events: Sequence[Event]) -> str:
    """One officer's own events."""
    return " ".join(_in_one_breath(moment, worth_telling(events, moment.name), None))


def worth_telling(events: Sequence[Event], name: Namer) -> list[Headline]:
    told = [event for event in events if _belongs_in_a_tale(event)]
    return [each for each in deeds(told, name) if each.weight <= Weight.NOTABLE]


def _belongs_in_a_tale(event: Event) -> bool:
    if type(event.fact) is training.SkillLearned:
        return event.fact.cause == "advance"
    return type(event.fact) in _MATTERS


def joined(moment: Moment, told: Iterable[Headline]) -> list[Sentence]:
    """One for each man. A new captain follows the man whom he succeeds."""
    threads: dict[tuple[str, int], list[Headline]] = defaultdict(list)
    last_gone: dict[str | None, str] = {}
    for count, each in enumerate(told, 1):
        about, fact = (event := _event(each)).originator_id, event.fact
        if isinstance(fact, officer.OfficerDied | roster.OfficerDismissed) and _was_captain(moment, about):
            last_gone[moment.owner(about)] = about
        elif type(fact) is warband.CaptainAppointed:
            about = last_gone.get(about, fact.officer)
        threads[about, 0 if kind_of(about) == OFFICER else count].append(each)
    founded, hired = (_taken_out(threads, kind) for kind in (warband.WarbandFounded, officer.OfficerJoined))
    sentences = [
        Sentence(
            " ".join(_in_one_breath(moment, thread, about)), min(map(_matters, thread)), moment.name(about)
        )
        for (about, _count), thread in threads.items()
    ]
    if founded:
        names, n = in_a_row(founded, moment.name), min(len(founded), 2)  # In Russian, 21 would be singular.
        said = ngettext("{names} joined the campaign.", "{names} joined the campaign.", n, names=names)
        sentences.insert(0, Sentence(said, Matters.ROSTER))
    if hired:
        names = ", ".join(_introduced(moment, man) for man in hired)
        sentences.append(Sentence(_("{names} signed on.", names=names), Matters.ROSTER))
    return sentences


def _taken_out(threads: dict[tuple[str, int], list[Headline]], kind: type) -> list[str]:
    """Those to whom only this happened. They share a sentence."""
    keys = [key for key, thread in threads.items() if [type(_event(each).fact) for each in thread] == [kind]]
    for key in keys:
        del threads[key]
    return [about for about, _count in keys]


def _was_captain(moment: Moment, man: str) -> bool:
    facts = (event.fact for event in moment.history.stream(moment.owner(man) or ""))
    return any(type(fact) is warband.CaptainLost and fact.officer == man for fact in facts)


def _event(headline: Headline) -> Event:
    assert headline.event
    return headline.event


def _matters(headline: Headline) -> Matters:
    fact = _event(headline).fact
    if getattr(fact, "dodged", False):
        return Matters.DODGE
    return _BY_CAUSE.get(getattr(fact, "cause", None), _MATTERS[type(fact)])


def _subject(headline: Headline) -> str:
    fact = (event := _event(headline)).fact
    return fact.officer if type(fact) is warband.CaptainAppointed else event.originator_id


def _in_one_breath(moment: Moment, thread: Sequence[Headline], stranger: str | None) -> Iterator[str]:
    """Sentences with one subject share it. The officer who is a `stranger` is given his warband."""
    for subject, same in groupby(thread, _subject):
        name, said = moment.name(subject), [text for text, _again in groupby(each.text for each in same)]
        if kind_of(subject) != OFFICER or not all(each.startswith(f"{name} ") for each in said):
            yield from said
            continue
        *first, last = (each.removeprefix(f"{name} ") for each in said)
        name = _introduced(moment, subject) if subject == stranger else name
        begun = ", ".join(each.removesuffix(".") for each in first)
        yield f"{name} {_('{first} and {last}', first=begun, last=last) if first else last}"


def _introduced(moment: Moment, man: str) -> str:
    return f"{moment.name(man)} ({moment.name(moment.owner(man) or '')})"
