"""Saving commands: catch up, decide, save under the seal, and decide again if a rival got in first."""

import random
import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from attrs import evolve

from commands.engine.entry_writer import EntryWriter
from commands.engine.permissions import Player
from commands.engine.receipts import Receipt
from keelbook.connection import Connection
from ledger.errors import KeelbookError, Stale, StorageError
from ledger.model.campaign import TurnEnded
from ledger.progress import Progress
from ledger.storage.application import Conflict
from ledger.storage.backups import BackupFailed, back_up, folder_of
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.replay.history import History

PATIENCE_SECONDS = 60

Line = tuple[int | None, Any]

_system = random.SystemRandom()


def roll_die(sides: int) -> int:
    """From the system's randomness: a seed in the file would let its holder preview the dice on a copy."""
    return _system.randint(1, sides)


def save(
    connection: Connection,
    lines: Sequence[Line],
    *,
    dry_run: bool,
    expect: str | None,
    progress: Progress = iter,
    player: Player | None = None,
) -> list[Receipt]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with connection.history() as history:
                writer = EntryWriter(
                    history.story, datetime.now().astimezone(), None if dry_run else roll_die, player
                )
                receipts = [_record(writer, history, line, expect) for line in progress(lines)]
                if writer.events and not dry_run:
                    return _store(writer, history, receipts)
                return receipts
        except Conflict:
            if time.monotonic() > deadline:
                raise StorageError(
                    _("Other writers kept getting in first. Nothing was stored; try again.")
                ) from None
            time.sleep(_system.uniform(0, 0.02))


def _store(writer: EntryWriter, history: History, receipts: list[Receipt]) -> list[Receipt]:
    if writer.restated and (failure := _try_backup(history)):
        raise StorageError(
            _("{failure} History is never restated without one, so nothing was stored.", failure=failure)
        )
    history.append(writer.events, writer.story)
    if any(type(event.fact) is TurnEnded for event in writer.events) and (failure := _try_backup(history)):
        warning = _("{failure} The entry itself is stored.", failure=failure)
        receipts[-1] = evolve(receipts[-1], lines=(*receipts[-1].lines, warning))
    return receipts


def _try_backup(history: History) -> str | None:
    """What went wrong, if anything."""
    try:
        back_up(history.ledger, history.checkpoint().campaign)
    except BackupFailed as error:
        folder = folder_of(history.ledger.location)
        return _("No backup could be made in {folder}: {cause}.", folder=folder, cause=error)
    return None


def _record(writer: EntryWriter, history: History, line: Line, expect: str | None) -> Receipt:
    number, command = line
    # A resent command finds the campaign moved on by its own first sending, so its key is looked at first.
    if expect is not None and not writer.has_key(command) and Checkpoint.read(expect) != history.checkpoint():
        raise Stale(
            _(
                "The campaign has changed since you looked: it is now at entry {n}. Nothing was stored.",
                n=history.head.entry,
            )
        )
    try:
        return writer.record(command)
    except KeelbookError as error:
        error.line = number
        raise
