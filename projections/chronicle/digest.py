"""The last evening played, and all that has been recorded since."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from attrs import frozen

from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.officer import GameMissed, XpGained
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import _
from projections.chronicle.highlights import events_of, is_story, told
from projections.chronicle.turns import BattleSummary, battle_of, battle_summaries
from projections.chronicle.view import Decision, disputes, rulings
from projections.narration import Narrator
from projections.record.card import Quarrel
from projections.record.restatements import restating_in_words, target_of
from projections.replay.history import Moment
from projections.warband.owed import Owed
from projections.warband.sheet import sheet_of

_SUMMED_OR_MINOR = (GoldMoved, LuckMoved, XpGained, GameMissed)


@frozen
class Purse:
    warband: str
    gold: int
    gold_change: int
    luck: int
    luck_change: int


@frozen
class Digest:
    day: date | None
    """None for a campaign with no entry."""
    battles: tuple[BattleSummary, ...]
    news: tuple[str, ...]
    """What belongs to no battle."""
    purses: tuple[Purse, ...]
    decisions: tuple[Decision, ...]
    owed: tuple[Owed, ...]
    checkpoint: str
    disputes: tuple[Quarrel, ...] = ()
    """Those that were raised or settled that evening, and any that is still open."""


def digest(moment: Moment) -> Digest:
    events = [event for event in events_of(moment) if event.stamp.number]
    day, evening = _last_evening(events) if events else (None, [])
    story = [event for event in evening if is_story(event) and type(event.fact) not in _SUMMED_OR_MINOR]
    changes: Counter[tuple[str, type]] = Counter()
    for event in evening:
        if isinstance(event.fact, GoldMoved | LuckMoved):
            changes[event.originator_id, type(event.fact)] += event.fact.change
    sheets = [sheet_of(moment, warband) for warband in moment.campaign.warbands]
    since = min((event.stamp.number for event in evening), default=0)
    active = {event.originator_id for event in evening}
    return Digest(
        day=day,
        battles=tuple(battle_summaries(moment, story)),
        news=told(moment, (event for event in story if not battle_of(event))),
        purses=tuple(
            Purse(
                each.warband, each.gold, changes[each.id, GoldMoved], each.luck, changes[each.id, LuckMoved]
            )
            for each in sheets
            if not each.retired or each.id in active
        ),
        decisions=_decisions(moment, events, since) if evening else (),
        owed=tuple(owed for sheet in sheets for owed in sheet.owed),
        checkpoint=str(moment.history.checkpoint(moment.cut.known_at)),
        disputes=tuple(each for each in disputes(moment, events) if (each.settled_in or since) >= since),
    )


def _last_evening(events: list[Event]) -> tuple[date, list[Event]]:
    """It is the day of the latest battle, and starts with what led up to that day's first one."""
    battles = [index for index, event in enumerate(events) if type(event.fact) is BattleBegan]
    start = max(battles, key=lambda index: events[index].stamp.day, default=len(events) - 1)
    day = events[start].stamp.day
    while start and events[start - 1].stamp.day == day:
        start -= 1
    return day, events[start:]


def _decisions(moment: Moment, events: Sequence[Event], since: int) -> tuple[Decision, ...]:
    story, last = moment.history.story, min(moment.cut.known_at, moment.cut.at[0][0])
    said = {ruling.entry: [ruling.text] for ruling in rulings(moment, events)}
    for number in range(since, last + 1):
        if story.entry(number).restates:
            said.setdefault(number, []).extend([*restating_in_words(story, number), *_gist(moment, number)])
    return tuple(Decision(n, " ".join(map(_closed, said[n]))) for n in sorted(said) if since <= n <= last)


def _gist(moment: Moment, number: int) -> list[str]:
    """How the corrected entry began, and how it begins now."""
    story = moment.history.story
    target = target_of(story.entry(number))
    versions = story.slots[story.slot_of[target]] if target in story.slot_of else ()
    pair = [each for each in versions if each.entry <= number][-2:]
    firsts = [Narrator(moment.name).tell(each.events)[:1] for each in pair]
    if len(firsts) < 2 or firsts[0] == firsts[1]:
        return []
    was = [_("It read: {text}", text=text) for text in firsts[0]]
    return was + [_("It now reads: {text}", text=text) for text in firsts[1]]


def _closed(line: str) -> str:
    """A typed reason may lack its full stop, and would run into the next sentence."""
    return f"{line}." if line[-1:].isalnum() else line
