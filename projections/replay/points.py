"""A point in time: read once from what was typed, and turned into a cut through the history."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, Self

from ledger.errors import InvalidInput, UnknownName, check_recorded
from ledger.events import Event, Retracted, effective
from ledger.model.battle import BattleBegan
from ledger.model.campaign import TurnEnded, WarbandListed
from ledger.model.gear import ItemGained
from ledger.model.holdings import name_key, shown_name
from ledger.model.warband import BattleJoined, OfficerEnlisted
from ledger.places import END, LAST, Slot, after_entry, is_in_order, placed_by
from ledger.streams import CAMPAIGN, is_id
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted, read_day
from projections.replay.history import Cut, History, Moment

At = int | str | date | None
"""A point as a caller gives it. None is now."""
THE_END = "end"

_NUMBER = re.compile(r"#?(\d{1,18})", re.ASCII)
_AFTER_THE_KIND = re.compile(r"\s*:\s*|\s+")
_SPELT_OUT = re.compile(
    r'(?:боя|бо[её]м|(?:the )?battle)\s+[«“"](?P<quoted>.+)[»”"]|(?:боя|бо[её]м)\s+(?P<bare>.+)',
    re.IGNORECASE,
)
"""As a sheet's heading has it. In English a bare "battle" may well begin the name itself."""
_ENTRY, _PLACE = attrgetter("stamp.entry"), attrgetter("stamp.place")
_OTHER_WORDS = {
    "ход": "turn",
    "до": "before",
    "перед": "before",
    "бой": "battle",
    "после": "battle",
    "after": "battle",
    "место": "place",
    "конец": THE_END,
}
_HEADINGS = {
    THE_END: N_("After everything that is recorded"),
    "entry": N_("After entry {it}"),
    "place": N_("After entry {it} in the order played"),
    "turn": N_("After the end of turn {it}"),
    "open turn": N_("Turn {it} so far"),
    "day": N_("At the end of {it}"),
    "before": N_("Before the battle “{it}”"),
    "battle": N_("After the battle “{it}”"),
}


class Point(NamedTuple):
    """A point in time. Its text is what a person would type for it."""

    kind: str
    """One of "entry", "place", "turn", "day", "before", "battle" and "end"."""
    value: int | str | date
    """The number, the day, or the battle's name or id."""

    @classmethod
    def read(cls, typed: int | str | date) -> Self:
        try:
            text = str(typed).strip()
        except ValueError:  # Python does not print an endless number.
            text = "…"
        if number := _NUMBER.fullmatch(text):
            return cls("entry", int(number[1]))
        kind, *more = _AFTER_THE_KIND.split(text, maxsplit=1)
        rest = "".join(more)
        if ":" not in text.removesuffix(rest) and (spelt_out := _SPELT_OUT.fullmatch(rest)):
            rest = spelt_out["quoted"] or spelt_out["bare"]
        kind = _OTHER_WORDS.get(fold(kind), fold(kind))
        if kind == THE_END and not rest:
            return cls(THE_END, 0)
        if kind in ("turn", "place") and (number := _NUMBER.fullmatch(rest)):
            return cls(kind, int(number[1]))
        if kind in ("before", "battle") and rest:
            return cls(kind, rest)
        if day := read_day(text):
            return cls("day", day)
        raise InvalidInput(
            _(
                "{text} is not a point in time. Use an entry number, turn:2, before:BATTLE, battle:BATTLE "
                "or a day such as 2026-03-13.",
                text=quoted(text),
            ),
            plain=_(
                "{text} is not a point in time. Give an entry's number, a day, “turn 2”, "
                "or “before” or “after” and a battle's name.",
                text=quoted(text),
            ),
        )

    def __str__(self) -> str:
        if self.kind == THE_END:
            return THE_END
        return str(self.value) if self.kind in ("entry", "day") else f"{self.kind}:{self.value}"

    def is_same(self, other: Self) -> bool:
        """However the battle's name is spelt."""
        return self.kind == other.kind and fold(str(self.value)) == fold(str(other.value))


def read_point(at: At) -> Point | None:
    return None if at is None else Point.read(at)


def renumbered_point(point: str, number: Callable[[int], int], battle: Callable[[str], str]) -> str:
    """With another number for its entry, or another id for its battle. Otherwise it stays as it was typed."""
    try:
        kind, old = Point.read(point)
    except InvalidInput:  # A request's point is not read until the referee takes it.
        return point
    if kind in ("entry", "place") and isinstance(old, int) and number(old) != old:
        return str(Point(kind, number(old)))
    return str(Point(kind, battle(old))) if isinstance(old, str) and battle(old) != old else point


def late_cut(history: History, point: Point, *, in_turn: bool = True) -> Cut:
    """Where an entry with that `as_of` is decided: after whatever was given the same point before.

    A late battle can itself close the `battle:` or the day that it was given. Unless `in_turn`, the cut
    stays in front of it. So does a `before:` always, though its battle was moved there by that same point.
    """
    cutter = Cutter(history, None, before_turn_ends=True)
    cut = cutter.cut(point)
    first, story = cut.at[0], history.story
    if not in_turn or is_in_order(first) or point.kind == "before":
        return cut
    slots = story.order.slots
    for slot in slots[bisect_left(slots, first) :]:
        if is_in_order(slot) or placed_by(slot) < placed_by(first):
            break
        given = story.entry(placed_by(slot)).step.command.get("as_of")
        follows_another = given is None and slot != first
        if not follows_another and (given is None or not Point.read(given).is_same(point)):
            break
    else:
        return cutter.now
    return cut if slot == first else Cut((slot, -1), cut.known_at)


def moment_of(history: History, name: str, point: Point | None, as_known: bool = False) -> tuple[Moment, str]:
    """The campaign at `point`, and the id of the warband that `name` means there."""
    for warband in _warbands_called(history, name):
        moment = Moment(history, Cutter(history, warband, as_known).cut(point))
        if moment.get(warband):
            return moment, warband
    shown = quoted(history.now().name(name) if is_id(name) else name)
    raise InvalidInput(_("The warband {name} is not in the campaign at that point.", name=shown))


def _warbands_called(history: History, name: str) -> list[str]:
    """Those that bear the name today, then those that once did."""
    today = history.now().campaign.warbands
    if name in today:
        return [name]
    ever = [(e.fact.warband, e.fact.name) for e in history.stream(CAMPAIGN) if type(e.fact) is WarbandListed]
    found = [key for key, known in (*today.items(), *reversed(ever)) if fold(name) in (fold(known), key)]
    if not found:
        raise UnknownName(
            name,
            _("There is no warband called {name}.", name=quoted(name)) + did_you_mean(name, today.values()),
        )
    return list(dict.fromkeys(found))


def officer_called(history: History, name: str, warband: str | None) -> str:
    now = history.now()
    officers = [
        officer for band in ([warband] if warband else now.campaign.warbands) for officer in now.roster(band)
    ]
    found = [officer for officer in officers if fold(name) in (fold(officer.name), officer.id)]
    if not found:
        hint = did_you_mean(name, (officer.name for officer in officers))
        raise UnknownName(name, _("There is no officer called {name}.", name=quoted(name)) + hint)
    if len({officer.warband for officer in found}) > 1:
        raise InvalidInput(
            _("Several warbands have an officer called {name}. Name the warband too.", name=quoted(name))
        )
    return found[-1].id


def items_called(history: History, name: str, warband: str | None) -> set[str]:
    """Every copy so called that the warband, or anyone, has ever had."""
    bands = [warband] if warband else history.now().campaign.warbands
    items = [e.fact.item for band in bands for e in history.stream(band) if type(e.fact) is ItemGained]
    if found := {item.id for item in items if name_key(name) in (name_key(item.name), item.id)}:
        return found
    hint = did_you_mean(name, (shown_name(item.name) for item in items))
    raise UnknownName(name, _("There has been no item called {name}.", name=quoted(name)) + hint)


class Cutter:
    """Finds the event at which a point falls.

    For the corrected view it searches the events that count, in story order. For the view as known it
    searches them as they were recorded, so a later correction moves the cut only if it reopens the point.
    """

    def __init__(
        self, history: History, warband: str | None, as_known: bool = False, *, before_turn_ends: bool = False
    ) -> None:
        """With `before_turn_ends`, a turn is cut just before its end, where a late entry can join it."""
        self.before_turn_ends = before_turn_ends
        self.history = history
        self.warband = warband
        self.as_known = as_known
        self.now = Cut(END, history.head.entry)

    def cut(self, point: Point | None) -> Cut:
        if point is None:
            return self.now
        match point:
            case "end", _nothing:
                return self.now
            case "entry", int(number):
                return self._entry(number)
            case "place", int(number):
                return self._place(number)
            case "turn", int(number):
                return self._turn(number)
            case _kind, date() as day:
                return self._day(day)
            case kind, name:
                began = self.battle(str(name))
                return self._before(began) if kind == "before" else self._aftermath(began)

    def in_words(self, point: Point) -> str:
        """The heading of whatever is cut at that point."""
        kind, value = point
        if isinstance(value, str):
            began = self.battle(value).fact
            assert isinstance(began, BattleBegan)
            value = began.name
        elif kind == "turn" and self.cut(point).at == END:
            kind = "open turn"
        return _(_HEADINGS[kind], it=value)

    def _first(self, streams: Iterable[str], closes: Callable[[Event], bool]) -> Event | None:
        """The event that closes a point. As known, one that was undone and left it open does not count."""
        events = [event for stream in streams for event in self.history.stream(stream)]
        if not self.as_known:
            return next(filter(closes, effective(events)), None)
        first: Event | None = None
        standing: dict[tuple[Slot, str], Event] = {}
        for _entry, recorded in groupby(sorted(events, key=_ENTRY), _ENTRY):
            for event in recorded:
                if type(event.fact) is Retracted:
                    standing.pop((event.stamp.slot, event.originator_id), None)
                elif closes(event):
                    standing.setdefault((event.stamp.slot, event.originator_id), event)
            first = (first or min(standing.values(), key=_PLACE)) if standing else None
        return first

    def _entry(self, number: int) -> Cut:
        check_recorded(number, self.now.known_at)
        return Cut(after_entry(number), number if self.as_known else self.now.known_at)

    def _place(self, number: int) -> Cut:
        """Just after where the entry stands, whereas its number alone cuts where it was typed."""
        cut, story = self._entry(number), self.history.story
        slot = story.slot_of.get(number)
        if slot is None or is_in_order(slot):
            return cut
        return Cut((slot, LAST), story.judged_with(placed_by(slot))[-1] if self.as_known else cut.known_at)

    def _turn(self, turn: int) -> Cut:
        if end := self._first([CAMPAIGN], lambda e: type(e.fact) is TurnEnded and e.fact.turn == turn):
            if self.before_turn_ends:
                return self._before(end)
            return Cut(end.stamp.place, end.stamp.entry if self.as_known else self.now.known_at)
        open_turn = self.history.now().campaign.turn
        if turn != open_turn:
            raise InvalidInput(
                _("There is no turn {n}: the campaign is in turn {turn}.", n=turn, turn=open_turn)
            )
        return self.now

    def _day(self, day: date) -> Cut:
        if self.warband is None:
            later = (e for e in self.history.story.order.landmarks() if e.stamp.day > day)
            return self._before(next(later, None))
        own = self.history.stream(self.warband)
        officers = {event.fact.officer for event in own if type(event.fact) is OfficerEnlisted}
        return self._before(self._first([self.warband, *officers], lambda event: event.stamp.day > day))

    def battle(self, name: str) -> Event:
        """As known, the first version of the battle that has the name today, else of one that had it."""
        began = [(event, event.fact) for event in self.history.battles() if type(event.fact) is BattleBegan]
        called = [event for event, battle in began if fold(name) in (fold(battle.name), event.originator_id)]
        standing = [event for event in called if event in effective(self.history.stream(event.originator_id))]
        if self.as_known:
            streams = {event.originator_id for event in standing or called}
            standing = [event for event in called if event.originator_id in streams]
        if standing:
            return standing[0]
        raise UnknownName(
            name,
            _("There is no battle called {name}.", name=quoted(name))
            + did_you_mean(
                name, (battle.name for _event, battle in began if fold(battle.name) != fold(name))
            ),
        )

    def _aftermath(self, began: Event) -> Cut:
        def closes(event: Event) -> bool:
            another = type(event.fact) is BattleJoined and event.fact.battle != began.originator_id
            return (another or type(event.fact) is TurnEnded) and event.stamp.place > began.stamp.place

        assert isinstance(began.fact, BattleBegan)
        warbands = [self.warband] if self.warband else [side.warband for side in began.fact.sides]
        cut = self._before(self._first([CAMPAIGN, *warbands], closes))
        return Cut(cut.at, max(cut.known_at, self._typed_by(began)))

    def _typed_by(self, began: Event) -> int:
        """A battle that was typed late, or put in by a correction, was not known when the next one began."""
        if not self.as_known or is_in_order(began.stamp.slot):
            return began.stamp.entry
        story = self.history.story
        own = (n for n, row in story.entries.items() if row.stamp.battle == began.originator_id)
        return story.judged_with(max([began.stamp.entry, *(n for n in own if story.entry(n).late)]))[-1]

    def _before(self, event: Event | None) -> Cut:
        """Just before the event, or now if there is none."""
        if event is None:
            return self.now
        (slot, step), recorded = event.stamp.place, event.stamp.entry
        known_at = recorded - 1 if recorded == slot[0] else recorded
        return Cut((slot, step - 1), known_at if self.as_known else self.now.known_at)
