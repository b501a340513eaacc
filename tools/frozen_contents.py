"""Which parts of the stored format a campaign file holds, and which there are.

A part is a topic (`gold.moved/1`), a field of one however deep (`entry.recorded/1 step.names`),
a command (`do loot`) or a revision of the rules (`revision 1`).
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

import attrs

import commands.rules  # noqa: F401 (importing the rules registers their commands)
from commands.engine.registry import COMMANDS
from ledger.entries import COMMAND_VERSION, EntryRecorded
from ledger.model.vocabulary import FIRST_ABILITIES, Ability
from ledger.storage.codec import decode
from ledger.storage.seals import SEAL_TOPIC
from ledger.storage.topics import TOPICS

NEVER_STORED = {
    "candidate.offered/1 candidate.hired_as",
    "candidate.offered/1 candidate.since",
    "entry.recorded/1 step.keeps_day",
    "supply.rolled/1 supply.spent",
}
"""Fields of a value that a fact shares with its aggregate, where only a replay fills them in;
and one of a step, which only a restatement sets."""
if tuple(Ability) == FIRST_ABILITIES:  # Then every campaign's pool is the default, which is not stored.
    NEVER_STORED.add("campaign.opened/1 abilities")


def declared_parts() -> set[str]:
    fields = {f"{topic} {path}" for topic, kind in TOPICS.items() for path in _declared_fields(kind)}
    verbs = {f"do {do}" for do in COMMANDS}
    return {*TOPICS, *fields, *verbs, f"revision {COMMAND_VERSION}"} - NEVER_STORED


def parts_in(path: Path) -> set[str]:
    query = "SELECT originator_id, originator_version, topic, state FROM stored_events WHERE topic != ?"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        facts = [decode(*row).fact for row in database.execute(query, (SEAL_TOPIC,))]
    parts = set()
    for fact in facts:
        parts |= {fact.topic, *(f"{fact.topic} {path}" for path in _stored_fields(fact))}
        if isinstance(fact, EntryRecorded):
            parts |= {f"do {fact.step.command['do']}", f"revision {fact.step.version}"}
    return parts


def _declared_fields(kind: Any) -> Iterator[str]:
    if isinstance(kind, type) and attrs.has(kind):
        for field in attrs.fields(attrs.resolve_types(kind)):
            yield field.name
            yield from (f"{field.name}.{path}" for path in _declared_fields(field.type))
    for member in get_args(kind):
        yield from _declared_fields(member)


def _stored_fields(value: Any) -> Iterator[str]:
    """A field at its default is not stored."""
    if attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            default = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
            if (held := getattr(value, field.name)) != default:
                yield field.name
                yield from (f"{field.name}.{path}" for path in _stored_fields(held))
    elif isinstance(value, tuple | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _stored_fields(member)
