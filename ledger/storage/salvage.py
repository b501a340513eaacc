"""Parting a damaged file's rows into the entries that its seals still prove, and the rest."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from ledger.errors import Damaged, InvalidInput, StorageError
from ledger.storage.application import APPLICATION_ID, Ledger, is_later_format
from ledger.storage.archive_check import TrialReplay
from ledger.storage.codec import decode, too_new
from ledger.storage.damage import unrecognised
from ledger.storage.new_file import new_file
from ledger.storage.raw_reading import copy_bytes
from ledger.storage.raw_rows import raw_rows
from ledger.storage.seals import BEFORE_OPENING, Checkpoint, Head, Row, seal
from ledger.storage.topics import TOPICS
from ledger.streams import JOURNAL
from ledger.text.language import _
from ledger.text.system_errors import cause_of


@frozen
class Wreck:
    sound: Sequence[Row]
    rest: Sequence[Row]
    head: Head
    """The last seal among the sound rows."""
    first_bad: int
    """Past `head.entry + 1` if sealed entries go with it, because they were judged or merged together."""
    checkpoint: Checkpoint | None
    """None if not even the campaign's opening is sound."""
    opens: bool
    """Nothing is wrong with the file."""


def examine(path: Path) -> Wreck:
    content, opens = _read_a_copy(path)
    ours = int.from_bytes(content[68:72]) == APPLICATION_ID
    if ours and is_later_format(version := int.from_bytes(content[60:64])):
        raise too_new(f"format {version}")
    if not ours and not isinstance(error := unrecognised(path), Damaged):
        raise error
    found = raw_rows(content)
    # Rowids give the order, unless one is what was damaged. Rows are only ever added, so the file has it too.
    by_rowid = [row for _rowid, row in sorted(dict.fromkeys(found), key=lambda each: each[0])]
    as_they_lie = [row for _rowid, row in found]
    orders = [by_rowid] if by_rowid == as_they_lie else [as_they_lie, by_rowid]
    return max((_part(rows, opens) for rows in orders), key=lambda wreck: wreck.first_bad)


def write_sound_part(wreck: Wreck, path: Path) -> None:
    with new_file(path) as ledger:
        with ledger.datastore.transaction(commit=True) as cursor:
            cursor.executemany(ledger.recorder.insert_events_statement, wreck.sound)
        ledger.check()


def _read_a_copy(path: Path) -> tuple[bytes, bool]:
    """SQLite takes back a killed writer's half save on opening a file, so it is given only a copy."""
    try:
        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy")
            if path.exists() and not path.is_file():
                raise StorageError(_("{path} is not a Keelbook campaign.", path=path))
            copy_bytes(path, copy)
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path.resolve()}-journal", f"{copy}-journal")
            opens = False
            with suppress(StorageError, sqlite3.Error), closing(Ledger(copy)) as ledger:
                opens = bool(ledger.check())
            return copy.read_bytes(), opens
    except OSError as error:
        raise StorageError(_("{path} cannot be read: {cause}.", path=path, cause=cause_of(error))) from error


def _part(rows: Sequence[Row], opens: bool) -> Wreck:
    head = kept = BEFORE_OPENING
    start = end = 0
    trial, checkpoint = TrialReplay(), None
    for at, row in enumerate(rows):
        if row[0] != JOURNAL:
            continue
        following = seal(head, own := rows[start:at])
        if not own or following.row != row:
            break
        if unknown := {each[2] for each in own} - TOPICS.keys():  # It is sealed, so a later version wrote it.
            raise too_new(min(unknown))
        events = [decode(*each) for each in own]
        try:
            trial.play(following.entry, events)
        except InvalidInput:
            break
        head, start = following, at + 1
        in_a_merge = getattr(events[0].fact, "merged_in", None) not in (None, head.entry)
        if not (in_a_merge or getattr(events[0].fact, "continued", False)):
            kept, end, checkpoint = head, start, Checkpoint.of(trial.campaign_id, head)
    return Wreck(rows[:end], rows[end:], kept, head.entry + 1, checkpoint, opens and end == len(rows))
