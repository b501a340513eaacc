"""The order of the merged story, and the slots that give it. It is the same whichever copy merges.

Entries that both copies hold are fixed points. Between two of them each copy keeps its own order, and the
day played decides between the copies, then the time recorded, then the seal. Within a battle that is
entered by halves, the order of the slip comes before the time.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby
from typing import Any

from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from commands.merging.twin_keys import battle_of
from ledger.model.battle import BattleBegan
from ledger.model.warband import QuestionClosed
from ledger.places import END, Slot, is_in_order, slot_between, slot_number
from projections.battle.slips import rank_of
from projections.replay.story import Version

Key = tuple[Any, ...]


def merged_order(outcome: Outcome) -> list[int]:
    ours, theirs = outcome.ours, outcome.theirs
    twin_of = {one: other for other, one in outcome.places.items()}
    here = [n for n in ours.order if n not in outcome.places and outcome.placed_by.get(n, ours) is ours]
    there = [n for n in theirs.order if n not in twin_of and outcome.placed_by.get(n, theirs) is theirs]
    there = [outcome.places.get(n, n) for n in there]
    position = {number: index for index, number in enumerate(here)}
    shared = [number for number in there if number in position]
    # Where the copies disagree and nobody moved anything, the one that has seen more is right.
    ours_leads = _knowledge(ours) > _knowledge(theirs)
    if ours_leads:
        place_there = {number: index for index, number in enumerate(there)}
        fixed = _rising([number for number in here if number in place_there], place_there)
    else:
        fixed = _rising(shared, position)
    if astray := set(shared) - fixed:
        here, there = (
            (here, [n for n in there if n not in astray])
            if ours_leads
            else ([n for n in here if n not in astray], there)
        )
    order: list[int] = []
    halved = dict.fromkeys([*_halved(ours), *_halved(theirs)], ()) | _told_twice(outcome)
    for (own, point), (other, _same) in zip(_stretches(here, fixed), _stretches(there, fixed), strict=True):
        if own and other:
            as_typed = [twin_of.get(number, number) for number in other]
            keyed = merge(
                zip(_keys(ours, own, halved), own, strict=True),
                zip(_keys(theirs, as_typed, halved), other, strict=True),
            )
            order += [number for _key, number in keyed]
        else:
            order += own or other
        order += point
    order = [each for number in order for each in _with_twin(outcome, number, twin_of.get(number))]
    for pair in outcome.earliest.items():
        first, last = sorted(map(order.index, pair))
        order[first], order[last] = sorted(pair, key=outcome.stands, reverse=True)
    return _after_what_they_name(outcome, order)


def _after_what_they_name(outcome: Outcome, order: list[int]) -> list[int]:
    """Where the copies have twins in different orders, an aftermath might come before its game."""
    for holder in sorted({*outcome.same_as.values()} & outcome.in_play, key=order.index):
        if made := {each for step in outcome.version(holder).steps for each in step.minted.values()}:
            index = order.index(holder)
            early = [number for number in order[1:index] if _names_any(outcome.version(number), made)]
            order = [*(n for n in order[: index + 1] if n not in early), *early, *order[index + 1 :]]
    return order


def _names_any(version: Version, ids: set[str]) -> bool:
    return any(battle_of(version) in ids or not ids.isdisjoint(step.names.values()) for step in version.steps)


def _told_twice(outcome: Outcome) -> dict[str, Key]:
    """For both ids of a game that was typed in both copies, its day and when it was first typed."""
    found: dict[str, Key] = {}
    for other, one in outcome.places.items():
        versions = outcome.ours.standing(one), outcome.theirs.standing(other)
        if began := [e for each in versions for e in each.events if type(e.fact) is BattleBegan]:
            start = min(event.stamp.day for event in began), min(outcome.typed(one), outcome.typed(other))
            found |= {event.originator_id: start for event in began}
    return found


def slots_for(outcome: Outcome, order: Sequence[int]) -> dict[int, Slot]:
    """A slot for each entry that is new here, or cannot stay where it stands."""
    ours, theirs = outcome.ours, outcome.theirs
    slot_of = ours.story.slot_of | {0: (0, 0)}
    stay = _rising([n for n in order if n in slot_of and outcome.placed_by.get(n) is not theirs], slot_of)
    anchors = {number: slot_of[number] for number in stay}
    last = max(index for index, number in enumerate(order) if number in stay)
    # What follows all that we have stands as if it had been typed here, if it was typed in its turn there.
    tail = [
        n for n in order[last + 1 :] if n not in slot_of and is_in_order(theirs.story.slot_of[theirs.own(n)])
    ]
    new: dict[int, Slot] = {number: (number, 0) for number in _rising(tail, {n: n for n in tail})}
    anchors |= new
    runs = [list(run) for _anchored, run in groupby(order, anchors.__contains__)]
    for index in range(1, len(runs), 2):
        following = anchors[runs[index + 1][0]] if index + 1 < len(runs) else END[0]
        gap = slot_between(
            anchors[runs[index - 1][-1]], following, max(outcome.copies.last, ours.story.head + 1)
        )
        new |= {number: (*gap, place, number) for place, number in enumerate(runs[index])}
    return new


def _knowledge(side: Side) -> tuple[int, str]:
    return len(side.unseen), side.history.head.seal


def _with_twin(outcome: Outcome, number: int, twin: int | None) -> list[int]:
    if twin is None:
        return [number]
    return sorted((number, twin), key=lambda n: (outcome.stands(n), outcome.typed(n)))


def _stretches(order: Sequence[int], fixed: set[int]) -> Iterator[tuple[list[int], list[int]]]:
    """The entries before each fixed one, and that one. The last stretch ends with none."""
    stretch: list[int] = []
    for number in order:
        if number in fixed:
            yield stretch, [number]
            stretch = []
        else:
            stretch.append(number)
    yield stretch, []


def _halved(side: Side) -> Iterator[str]:
    """The battles by halves that this copy alone has added to."""
    for number in side.only:
        for event in side.story.versions(side.own(number))[-1].events[:1]:
            if event.stamp.battle and side.now.battle(event.stamp.battle).by_halves:
                yield side.renumbering.text(event.stamp.battle)


def _keys(side: Side, stretch: Sequence[int], halved: Mapping[str, Key]) -> list[Key]:
    """An entry that was dated by the day of typing must not hold back a game that follows it."""
    keys: list[Key] = []
    next_game: Key | None = None
    for number in reversed(stretch):
        key = _key(side, number, halved)
        if any(type(event.fact) is BattleBegan for event in side.standing(number).events):
            next_game = key
        keys.append(min(key, next_game) if next_game is not None else key)
    return keys[::-1]


def _key(side: Side, number: int, halved: Mapping[str, Key]) -> Key:
    """A void entry goes at once. An aftermath counts as typed with its battle, and so stays with it."""
    version = side.story.versions(side.own(number))[-1]
    if not (events := version.events):
        return ()
    day, typed = events[0].stamp.day, side.typed(number)
    if events[0].stamp.battle:
        battle = side.now.battle(events[0].stamp.battle)
        if day == battle.day or any(type(event.fact) is QuestionClosed for event in events):
            began = side.renumbering.number(slot_number(battle.place[0]))
            start = halved.get(side.renumbering.text(battle.id))
            on_the_slip = number != began and start is not None
            rank = rank_of(version.steps[0].command) if on_the_slip else 0
            return *(start or (battle.day, side.typed(began))), rank, typed
    return day, typed, 0, typed


def _rising(numbers: Sequence[int], rank: Mapping[int, Any]) -> set[int]:
    """The most of the `numbers` whose ranks rise in that order."""
    ends: list[int] = []
    ranks: list[Any] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        index = bisect_left(ranks, rank[number])
        before[number] = ends[index - 1] if index else None
        ends[index : index + 1], ranks[index : index + 1] = [number], [rank[number]]
    found, link = set(), ends[-1] if ends else None
    while link is not None:
        found.add(link)
        link = before[link]
    return found
