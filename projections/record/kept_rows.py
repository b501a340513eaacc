"""The rows that a merge keeps of the other copy, from which that copy's seals are computed again.

An entry that closed a merge there holds kept entries itself. It is kept with only their seals in that place,
and they are kept beside it, so that merging to and fro stores every entry once.
A row that repeats the stamp of the row before it is kept as its fact alone.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

from attrs import evolve

from ledger.entries import KeptEntry
from ledger.storage.codec import compact, converter
from ledger.storage.seals import Checkpoint, Row, seal
from ledger.streams import JOURNAL
from projections.replay.history import History
from projections.replay.story import Story

_KEPT = b',"kept":['
"""In JSON this can only be a key: a quotation mark within a text is escaped."""
_STAMP, _FACT = '{"stamp":', ',"fact":'

Rows = tuple[tuple[str, int, str, str], ...]


def rows_to_keep(ours: History, theirs: History, their_story: Story, fork: int) -> tuple[KeptEntry, ...]:
    """Their entries since the fork, and what they kept of other copies, as far as we do not hold it."""
    held = {each.seal for each in kept_in(ours.story)}
    found = {each.seal: each for each in (*kept_in(their_story), *_as_kept(theirs, fork, theirs.head.entry))}
    return tuple(each for each in found.values() if each.seal not in held and not _is_own(ours, each))


def was_merged(history: History, checkpoint: Checkpoint) -> bool:
    return bool(kept_chain(history, checkpoint))


def kept_chain(history: History, checkpoint: Checkpoint) -> list[list[Row]]:
    """The kept entries that lead from one of our seals to the checkpoint. A stored seal only finds them."""
    kept = {each.seal: each for each in kept_in(history.story)}
    at_entry = (each for each in kept.values() if each.entry == checkpoint.entry)
    chain = [each for each in at_entry if each.seal.startswith(checkpoint.digest)][:1]
    while chain and (before := kept.get(chain[-1].previous)) and before.entry == chain[-1].entry - 1:
        chain.append(before)
    if not chain or not 0 < chain[-1].entry <= history.head.entry + 1:
        return []
    head = history.ledger.head_at(chain[-1].entry - 1)
    try:
        entries = [list(original_rows(history, each, kept)) for each in reversed(chain)]
    except (LookupError, TypeError, ValueError):
        return []
    return entries if reduce(seal, entries, head).seal.startswith(checkpoint.digest) else []


def seal_in(row: Row) -> str:
    return str(json.loads(row[3])["seal"])


def kept_in(story: Story) -> Iterator[KeptEntry]:
    return (each for number in story.entries for each in story.entry(number).kept)


def _is_own(history: History, kept: KeptEntry) -> bool:
    return kept.entry <= history.head.entry and history.ledger.head_at(kept.entry).seal == kept.seal


def _as_kept(history: History, after: int, through: int) -> Iterator[KeptEntry]:
    previous = history.ledger.head_at(after).seal
    rows: list[tuple[str, int, str, str]] = []
    for row in history.ledger.rows(after, through):
        stream, version, topic, state = row
        if stream == JOURNAL:
            yield KeptEntry(version, previous, previous := seal_in(row), _shortened(rows))
            rows = []
            continue
        if not rows and _KEPT in state:
            state = _with_kept(state, _reference)
        rows.append((stream, version, topic, state.decode()))


def _with_kept(state: bytes, change: Callable[[Any], Any]) -> bytes:
    stored = json.loads(state)
    if "kept" in stored["fact"]:  # Otherwise the key was a command's.
        stored["fact"]["kept"] = list(map(change, stored["fact"]["kept"]))
    return compact(stored)


def _reference(kept: dict[str, Any]) -> list[Any]:
    """It notes whether the rows were shortened, which the first releases did not do."""
    is_short = any(not text.startswith(_STAMP) for *_row, text in kept["rows"])
    return [kept["entry"], kept["seal"], *[True] * is_short]


def _shortened(rows: Iterable[tuple[str, int, str, str]]) -> Rows:
    short, last = [], None
    for stream, version, topic, text in rows:
        stamp, _mark, fact = text.partition(_FACT)
        short.append((stream, version, topic, fact[:-1] if stamp == last else text))
        last = stamp
    return tuple(short)


def _whole(rows: Rows) -> Rows:
    whole, stamp = [], ""
    for stream, version, topic, text in rows:
        if is_whole := text.startswith(_STAMP):
            stamp = text.partition(_FACT)[0]
        whole.append((stream, version, topic, text if is_whole else f"{stamp}{_FACT}{text}}}"))
    return tuple(whole)


def original_rows(history: History, entry: KeptEntry, kept: dict[str, KeptEntry]) -> Iterator[Row]:
    def in_full(number: int, its_seal: str, is_short: bool = False) -> Any:
        if its_seal not in kept and number > history.head.entry:
            raise LookupError(its_seal)
        inner = kept.get(its_seal) or next(_as_kept(history, number - 1, number))
        rows = _whole(inner.rows)
        return converter.unstructure(evolve(inner, rows=_shortened(rows) if is_short else rows))

    for index, (stream, version, topic, text) in enumerate(_whole(entry.rows)):
        state = text.encode()
        if not index and _KEPT in state:
            state = _with_kept(state, lambda reference: in_full(*reference))
        yield stream, version, topic, state
