"""What an entry would share with its twin, if it was also typed in the other copy."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from commands.merging.outcome import Outcome
from commands.merging.redirects import Redirects
from ledger.model.campaign import WarbandListed
from ledger.model.dice import DieRolled, Purpose
from ledger.model.holdings import name_key
from ledger.model.warband import QuestionClosed
from ledger.text.spelling import fold
from projections.battle.slips import SLIP_COMMANDS, topics_told
from projections.replay.story import Version

WEEK = 7
_SAME_THING = {
    "buy": ("warband", "item"),
    "find": ("warband", "item"),
    "sell": ("warband", "item"),
    "lose": ("warband", "item"),
    "give": ("warband", "item", "to", "to_warband"),
    "ship": ("warband", "name"),
    "fit": ("warband", "modification", "remove"),
    "guns": ("warband", "change"),
    "sailors": ("warband", "change"),
    "scrap": ("warband", "ship"),
    "pay": ("warband", "to", "gold"),
    "adjust": ("warband", "gold"),
    "points": ("warband", "change"),
}
"""The fields that make two commands the same deed. Of any other command, all but `_NO_PART` do."""
_NO_PART = ("reason", "dice", "roll", "later", "decline", "remember", "price", "if_alive")
_SETTINGS = {
    "title": (),
    "player": ("warband",),
    "flag": ("warband",),
    "post": ("officer",),
    "rename": ("warband", "officer", "ship"),
}
"""The commands that set something, with the fields that say of what."""
_HIRING = ("hire", "recruit")
_SETTLED_ELSEWHERE = ("battle", "side", "turn", "ruling", "remember", "publish")
_HARMLESS_TWICE = ("note", "confirm", "dispute", "candidate", "request")


class Pair(NamedTuple):
    kind: str
    one: int
    other: int


def pairs(
    outcome: Outcome, kinds: Collection[str], ours: Sequence[int], theirs: Sequence[int], redirects: Redirects
) -> list[Pair]:
    """Each entry is in one pair at most. The likest and the nearest in time are paired first."""
    here, there = (_by_mark(outcome, redirects, kinds, numbers) for numbers in (ours, theirs))
    likely = [
        Pair(mark[0], one, other)
        for mark in here.keys() & there.keys()
        for one in here[mark]
        for other in there[mark]
        if mark[0] != "deed" or _may_be_one_deed(outcome.version(one), outcome.version(other), redirects)
    ]

    def distance(pair: Pair) -> tuple[object, ...]:
        one, other = outcome.version(pair.one), outcome.version(pair.other)
        differ = list(map(redirects.meaning, one.steps)) != list(map(redirects.meaning, other.steps))
        return (
            [*kinds].index(pair.kind),
            differ,
            days_apart(one, other),
            *sorted(map(outcome.typed, pair[1:])),
        )

    found: list[Pair] = []
    paired: set[int] = set()
    for pair in sorted(likely, key=distance):
        if paired.isdisjoint(pair[1:]):
            paired |= {pair.one, pair.other}
            found.append(pair)
    return sorted(found, key=lambda pair: theirs.index(pair.other))


def days_apart(one: Version, other: Version) -> int:
    first, second = (each.events[0].stamp.day if each.events else each.steps[0].day for each in (one, other))
    return abs((first - second).days)


def battle_of(version: Version) -> str | None:
    return version.events[0].stamp.battle if version.events else None


def _by_mark(
    outcome: Outcome, redirects: Redirects, kinds: Collection[str], numbers: Sequence[int]
) -> dict[tuple[str, Hashable], list[int]]:
    found: dict[tuple[str, Hashable], list[int]] = {}
    for number in numbers:
        marks = set(_marks(outcome.version(number), redirects))
        if key := outcome.copies.holder(number).record(number).step.command.get("key"):
            marks.add(("key", key))
        for mark in (each for each in marks if each[0] in kinds):
            earlier = [] if mark[0] == "setting" else found.get(mark, [])  # Only the last setting holds.
            found[mark] = [*earlier, number]
    return found


def _may_be_one_deed(one: Version, other: Version, redirects: Redirects) -> bool:
    """The loot of one battle is not that of another."""
    battles = {redirects.id(battle) for battle in map(battle_of, (one, other)) if battle}
    on_slips = all(topics_told(each.steps[0].command["do"], each.events) for each in (one, other))
    return days_apart(one, other) <= WEEK and not (on_slips and len(battles) > 1)


def _marks(version: Version, redirects: Redirects) -> Iterator[tuple[str, Hashable]]:
    battle = redirects.id(battle_of(version))
    for event in version.events:
        if type(event.fact) is WarbandListed:
            yield "warband", fold(event.fact.name)
        # Each copy's half of a battle may have put the man out, and so have asked for his roll by itself.
        if battle and type(event.fact) is DieRolled and event.fact.purpose is Purpose.INJURY:
            yield "answer", (battle, redirects.id(event.originator_id))
    # A question that an entry closes first is one that it answers. Those closed later have only lapsed.
    if version.events and type(closed := version.events[0].fact) is QuestionClosed:
        yield "answer", redirects.question(closed.id)
    for index, step in enumerate(version.steps):
        do, said = step.command["do"], redirects.meaning(step)
        if do in _SETTINGS:
            fields = ("officer",) if "officer" in said and "ship" not in said else _SETTINGS[do]
            yield "setting", (do, *map(said.get, fields))
        elif do in _HIRING:
            yield "hire", (said["warband"], fold(step.command["name"]))
        elif do == "result":
            yield "answer", (do, battle)
        elif do not in ("answer", "injury", *_SETTLED_ELSEWHERE, *_HARMLESS_TWICE):
            events = [event for event in version.events if event.stamp.place[1] == index]
            for line, subject in topics_told(do, events):
                yield "award", (battle, line.key, tuple(map(fold, map(redirects.id, subject))))
            yield "deed", (do, *_thing(do, said, battle))


def _thing(do: str, said: dict[str, Any], battle: str | None) -> list[Hashable]:
    if do in _SAME_THING:
        return [name_key(str(said.get(field))) for field in _SAME_THING[do]]
    of_a_game = do not in SLIP_COMMANDS and not {"warband", "officer"} & said.keys()
    return [of_a_game and battle, repr(sorted(item for item in said.items() if item[0] not in _NO_PART))]
