"""Whom an entry touches, and whom a new version of it touches differently."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import fields, has

from ledger.events import Event
from ledger.model.confirmation import BattleConfirmed
from ledger.streams import BATTLE, OFFICER, is_id, kind_of
from projections.record.restatements import target_of
from projections.replay.story import Story

Leaf = tuple[str, Any]
"""A plain value within a fact, after the names of the fields that lead to it."""


def subject_of(event: Event) -> str:
    """A confirmation lies on its battle's stream, but is the doing of one side."""
    return event.fact.warband if type(event.fact) is BattleConfirmed else event.originator_id


def changed_by(story: Story, number: int) -> list[str]:
    """The ids of all that the entry changed by rewriting slots.

    An entry that it moves, or names without altering any event, counts whole.
    """
    record, found = story.entry(number), []
    target = target_of(record)
    for rewrite in record.rewrites:
        *earlier, new = (each for each in story.versions(rewrite.number) if each.entry <= number)
        before, after = _traces(earlier[-1].events if earlier else ()), _traces(new.events)
        changed = (before - after) + (after - before)
        moved = earlier and earlier[-1].slot != new.slot
        if moved or (not changed and target and rewrite.number == story.original_of(target)):
            changed = before + after
        found += [stream for stream, _said in changed]
    return list(dict.fromkeys(found))


def _traces(events: Iterable[Event]) -> Counter[tuple[str, object]]:
    return Counter(trace for event in events for trace in _traces_of(event))


def _traces_of(event: Event) -> Iterator[tuple[str, object]]:
    """What the event says of each id. A battle says of an officer only what part he had in it."""
    subject = subject_of(event)
    what = subject, type(event.fact), event.stamp.day, event.stamp.battle
    leaves = [] if type(event.fact) is BattleConfirmed else list(_leaves(event.fact))
    ids = [(path, value) for path, value in leaves if isinstance(value, str) and is_id(value)]
    if kind_of(subject) == BATTLE:
        parts = {(path, value) for path, value in ids if kind_of(value) == OFFICER or "rapiers" in path}
        yield from ((value, (what, path)) for path, value in sorted(parts))
        yield (
            subject,
            (what, repr([leaf for leaf in leaves if "rapiers" not in leaf[0] and leaf not in parts])),
        )
        yield from ((value, (what, path)) for path, value in ids if (path, value) not in parts)
    else:
        said = what, repr(leaves)
        yield from ((stream, said) for stream in (subject, *(value for _path, value in ids)))


def _leaves(value: Any, path: str = "") -> Iterator[Leaf]:
    if has(type(value)):
        for each in fields(type(value)):
            yield from _leaves(getattr(value, each.name), f"{path}.{each.name}")
    elif isinstance(value, tuple):
        for part in value:
            yield from _leaves(part, path)
    else:
        yield path, value
