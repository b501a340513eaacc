"""Looking things up in the table of the slip's lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import TYPE_CHECKING, Any

from ledger.events import Event
from projections.battle.slip_line import About, Line, Subject
from projections.battle.slip_lines import LINES

if TYPE_CHECKING:
    from projections.warband.sheet import Sheet

LINE = {line.key: line for line in LINES}
TOPICS = {key: [each for each in LINES if each.topic == key] for key in LINE if LINE[key].topic == key}
SLIP_COMMANDS = frozenset(line.command for line in LINES)


def subjects(about: About, sides: "Sequence[Sheet]") -> Sequence[Subject]:
    """All for whom a slip of these sides has such a line."""
    ids = [side.id for side in sides]
    match about:
        case About.BATTLE:
            return [()]
        case About.SIDE:
            return [(side,) for side in ids]
        case About.OFFICER:
            return [(man.id,) for side in sides for man in side.officers if man.serving]
        case About.RIVALS:
            return list(combinations(sorted(ids), 2))
        case About.PAYMENT:
            return list(permutations(ids, 2))
        case About.SHIP:
            return [(side.id, ship.name) for side in sides for ship in side.ships]


@cache
def _read_from(fact: type) -> list[Line]:
    return [line for line in LINES if fact in line.read.facts]


def given_in(events: Iterable[Event]) -> Iterator[tuple[Line, Subject, Any, Event]]:
    """What these events fill in on a slip."""
    for event in events:
        kind: type = type(event.fact)
        for line in _read_from(kind):
            for subject, value in line.read(event):
                yield line, subject, value, event


def topics_told(do: str, events: Iterable[Event]) -> list[tuple[Line, Subject]]:
    """What a command of that kind has filled in, of the topics that must not be recorded twice."""
    told = {
        (line.topic, subject): None
        for line, subject, _value, event in given_in(events)
        if event.stamp.battle and not line.counts_once and do in (line.command, "answer")
    }
    return [(LINE[topic], subject) for topic, subject in told]


def line_of(command: Mapping[str, Any]) -> Line | None:
    """The first line of the topic that the command records."""
    if command["do"] == "answer":  # A question's id holds what it asks for.
        return LINE["loot" if "-treasurer-" in command["question"] else "injury"]
    if command["do"] == "scar":  # A half adds it to an injury that is settled.
        return LINE["injury"]
    own = [LINE[topic] for topic in TOPICS if LINE[topic].command == command["do"]]
    if not own or own[0].counts_once:
        return next(iter(own), None)
    return next((line for line in own if command.get(line.field)), own[0])


def rank_of(command: Mapping[str, Any]) -> int:
    """Its place in the slip's order. Whatever else belongs to a battle comes after the slip."""
    return list(LINE).index(line.key) if (line := line_of(command)) else len(LINES)
