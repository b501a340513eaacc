"""Saving commands: catch up, decide, save under the seal, and decide again if a rival got in first."""

import random
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from attrs import evolve

from commands.advice import rehearsal
from commands.engine.dice_source import Roller
from commands.engine.draft import Draft
from commands.engine.entry_writer import EntryWriter
from commands.engine.permissions import Player
from commands.engine.receipts import Blocked, Receipt
from keelbook.connection import Connection
from ledger import clock
from ledger.entries import EntryRecorded
from ledger.errors import Stale, StorageError
from ledger.model.campaign import TurnEnded
from ledger.progress import Progress
from ledger.storage.application import Conflict
from ledger.storage.backup_folders import Reason
from ledger.storage.backups import BackupFailed, Copier
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.replay.history import History

PATIENCE_SECONDS = 60

Line = tuple[int | None, Any]

_system = random.SystemRandom()


def roll_die(sides: int) -> int:
    """From the system's randomness: a seed in the file would let its holder preview the dice on a copy."""
    return _system.randint(1, sides)


def rehearse(
    connection: Connection,
    lines: Sequence[Line],
    *,
    expect: str | None = None,
    progress: Progress = iter,
    player: Player | None = None,
) -> rehearsal.Rehearsal:
    with connection.history() as history:
        writer = EntryWriter(history, clock.now(), None, player)
        return rehearsal.rehearse(writer, _as_expected(progress(lines), writer, expect))


def save(
    connection: Connection,
    lines: Sequence[Line],
    *,
    expect: str | None = None,
    progress: Progress = iter,
    player: Player | None = None,
    by_link: bool = False,
) -> list[Receipt]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with connection.history() as history, _rolling(connection, lines) as roll:
                writer = EntryWriter(history, clock.now(), roll, player, by_link=by_link)
                for number, command in _as_expected(progress(lines), writer, expect):
                    writer.record(command, number)
                receipts = writer.finish()
                if writer.draft.events:
                    return store_draft(connection, writer.draft, history, receipts)
                return receipts
        except Conflict:
            if time.monotonic() > deadline:
                raise StorageError(
                    _("Other writers kept getting in first. Nothing was stored; try again.")
                ) from None
            time.sleep(_system.uniform(0, 0.02))


def _as_expected(lines: Iterable[Line], writer: EntryWriter, expect: str | None) -> Iterator[Line]:
    for line in lines:
        if expect is not None and not writer.has_key(line[1]):
            check_unchanged(writer.draft.stored, expect)
        yield line


@contextmanager
def _rolling(connection: Connection, lines: Sequence[Line]) -> Iterator[Roller]:
    """A late roll can block later entries. Sent again it comes up the same, so bad luck cannot be retried."""
    thrown: list[tuple[int, int]] = []
    waiting: list[tuple[int, int]] = []
    asked = cache(partial(_rolls_asked, lines))

    def roll(sides: int) -> int:
        if not thrown and connection.unsaved_rolls:
            waiting.extend(connection.unsaved_rolls.get(asked(), ()))
        again = waiting and waiting[0][0] == sides
        thrown.append(waiting.pop(0) if again else (sides, roll_die(sides)))
        return thrown[-1][1]

    try:
        yield roll
    except Blocked:
        if thrown:
            connection.unsaved_rolls[asked()] = thrown + waiting
        raise
    if thrown and connection.unsaved_rolls:
        connection.unsaved_rolls.pop(asked(), None)


def _rolls_asked(lines: Sequence[Line]) -> str:
    """What the program is asked to roll for, whoever sends it and whatever is said of later entries."""
    rolling = [command for _line, command in lines if isinstance(command, Mapping) and command.get("roll")]
    return repr([[command.get(key) for key in ("do", "warband", "officer", "name")] for command in rolling])


def back_up_or_refuse(copier: Copier, reason: Reason) -> None:
    try:
        copier.before_restating(reason)
    except BackupFailed as error:
        raise StorageError(
            _("{failure} History is never restated without one, so nothing was stored.", failure=error)
        ) from error


def store_draft(
    connection: Connection, draft: Draft, history: History, receipts: list[Receipt]
) -> list[Receipt]:
    copier = Copier(history.ledger, history.checkpoint().campaign, clock.today())
    if draft.restates:
        merges = any(type(event.fact) is EntryRecorded and event.fact.is_merge for event in draft.events)
        back_up_or_refuse(copier, Reason.MERGE if merges else Reason.CORRECTION)
    history.append(draft.events, draft.story)
    ends_a_turn = any(type(event.fact) is TurnEnded for event in draft.events)
    failures = copier.after_saving(Reason.TURN if ends_a_turn else None)
    connection.backup_failures = failures
    if warnings := [_("{failure} The entry itself is stored.", failure=each) for each in failures]:
        receipts[-1] = evolve(receipts[-1], lines=(*receipts[-1].lines, *warnings))
    return receipts


def check_unchanged(history: History, expect: str) -> None:
    """Not for a resent command, which finds the campaign moved on by its own first sending."""
    if Checkpoint.read(expect) != history.checkpoint():
        raise Stale(
            _(
                "The campaign has changed since you looked: it is now at entry {n}. Nothing was stored.",
                n=history.head.entry,
            )
        )
