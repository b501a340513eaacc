"""The last evening played, and all that has been recorded since."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from attrs import frozen

from ledger import clock
from ledger.events import Event
from ledger.model.battle import BattleBegan
from ledger.model.officer import GameMissed, XpGained
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.places import is_in_order
from ledger.text.language import _
from projections.chronicle.highlights import events_of, is_story, told
from projections.chronicle.overview import disputes
from projections.chronicle.turns import BattleSummary, battle_of, battles_among
from projections.chronicle.view import Decision, rulings
from projections.league.standings import Standing, standings
from projections.narration import Narrator
from projections.record.card import Quarrel
from projections.record.log import is_within
from projections.record.restatements import played_and_entered, restating_in_words, target_of
from projections.replay.history import Moment
from projections.replay.story import Story
from projections.warband.owed import Owed
from projections.warband.sheet import sheet_of

_SUMMED_OR_MINOR = (LuckMoved, XpGained, GameMissed)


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
    late: tuple[Decision, ...] = ()
    """When its late entries were played and typed, and what they changed in later ones."""
    campaign: str | None = None
    standings: tuple[Standing, ...] = ()


def digest(moment: Moment) -> Digest:
    events = [event for event in events_of(moment) if event.stamp.number]
    last = last_evening(moment.history.story, events, clock.today())
    evening, since = last.events, last.since
    story = [event for event in evening if is_story(event) and _is_news(event)]
    changes: Counter[tuple[str, type]] = Counter()
    for event in evening:
        if isinstance(event.fact, GoldMoved | LuckMoved):
            changes[event.originator_id, type(event.fact)] += event.fact.change
    sheets = [sheet_of(moment, warband) for warband in moment.campaign.warbands]
    active = {event.originator_id for event in evening}
    return Digest(
        day=last.day,
        battles=tuple(battles_among(moment, evening)),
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
        disputes=tuple(each for each in disputes(moment) if (each.settled_in or since) >= since),
        late=tuple(_late_entries(moment.history.story, evening)),
        campaign=moment.campaign.name,
        standings=tuple(standings(moment)),
    )


def _is_news(event: Event) -> bool:
    """Gold is only summed, unless it passed between two warbands."""
    if type(event.fact) is GoldMoved:
        return event.fact.cause == "paid"
    return type(event.fact) not in _SUMMED_OR_MINOR


def _decisions(moment: Moment, events: Sequence[Event], since: int) -> tuple[Decision, ...]:
    story = moment.history.story
    numbers = [n for n in range(since, moment.cut.known_at + 1) if is_within(story, n, moment.cut)]
    said = {ruling.entry: [ruling.text] for ruling in rulings(moment, events)}
    for number in numbers:
        if story.entry(number).restates and not story.entry(number).late:
            said.setdefault(number, []).extend([*restating_in_words(story, number), *_gist(moment, number)])
    return tuple(Decision(n, " ".join(map(_closed, said[n]))) for n in numbers if n in said)


def _late_entries(story: Story, evening: Sequence[Event]) -> Iterator[Decision]:
    """A battle speaks for its aftermath, unless an entry of that changed later ones."""
    battles: set[str | None] = set()
    for number, same in groupby(evening, lambda event: event.stamp.number):
        record, first = story.entry(number), next(same)
        if not record.late:
            continue
        battle = battle_of(first)
        if not battle or battle not in battles or len(record.rewrites) > 1:
            days = played_and_entered(first.stamp.day, record.recorded.date())
            yield Decision(number, " ".join([days, *restating_in_words(story, number)]))
        battles.add(battle)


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


@frozen
class Evening:
    day: date | None
    events: Sequence[Event]
    since: int
    """The first entry that was typed for it."""


def last_evening(story: Story, events: Sequence[Event], today: date) -> Evening:
    """The day of the latest battle, from the start of that day, and what has been typed late since."""
    if not events:
        return Evening(None, (), 0)
    typed = _days_typed(story, today)

    def day_of(index: int) -> date:
        """Nothing is played after it is typed: such a date is a typo, or comes from a wrong clock."""
        return min(events[index].stamp.day, typed[events[index].stamp.number])

    battles = [index for index, event in enumerate(events) if type(event.fact) is BattleBegan]
    believed = [index for index in battles if day_of(index) == events[index].stamp.day]
    start = max([*believed, *battles[-1:]], key=day_of, default=len(events) - 1)
    day = day_of(start)
    while start and day_of(start - 1) == day:
        start -= 1
    since = min(_placed_by(story, event) for event in events[start:])
    late = [
        event
        for event in events[:start]
        if story.entry(number := event.stamp.number).late and (number >= since or typed[number] == day)
    ]
    return Evening(day, [*late, *events[start:]], since)


def _days_typed(story: Story, today: date) -> dict[int, date]:
    """An entry whose clock was ahead of today counts as typed with the next one."""
    days, following = {}, today
    for number in reversed(story.entries):
        day = story.entry(number).recorded.date()
        days[number] = following = day if day <= today else following
    return days


def _placed_by(story: Story, event: Event) -> int:
    """The entry that put the event where it stands: its own, or a move."""
    stamp = event.stamp
    if is_in_order(stamp.slot):
        return stamp.number
    return next(version.entry for version in story.versions(stamp.number) if version.slot == stamp.slot)
