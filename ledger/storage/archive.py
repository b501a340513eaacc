"""The JSON Lines archive: a header, a line an entry, and the checkpoint. See docs/developers/format.md."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ledger.errors import InvalidInput, KeelbookError
from ledger.events import Event
from ledger.storage.application import FORMAT_VERSION
from ledger.storage.archive_check import MISFITS, TrialReplay
from ledger.storage.archive_lines import Lines, written
from ledger.storage.codec import compact, decode, too_new
from ledger.storage.new_file import new_file
from ledger.storage.seals import BEFORE_OPENING, Checkpoint, Head, Row, seal
from ledger.streams import JOURNAL
from ledger.text.language import _

HEADER = {"archive": "keelbook", "format": FORMAT_VERSION}
_ROW = {"stream": str, "version": int, "topic": str, "state": dict}
_ENTRY = {"entry": int, "rows": list, "seal": str}


def archive_lines(rows: Iterable[Row], checkpoint: Checkpoint) -> Iterator[bytes]:
    """The archive of a checked chain, whose last seal `checkpoint` quotes."""
    yield written(HEADER)
    pending: list[dict[str, Any]] = []
    for row in rows:
        if row[0] == JOURNAL:
            yield written({"entry": row[1], "rows": pending, "seal": json.loads(row[3])["seal"]})
            pending = []
        else:
            pending.append(_readable(row))
    yield written({"checkpoint": str(checkpoint)})


def _readable(row: Row) -> dict[str, Any]:
    stream, version, topic, stored = row
    try:
        state = json.loads(stored)
        if compact(state) == stored:
            return {"stream": stream, "version": version, "topic": topic, "state": state}
    except (ValueError, RecursionError):
        pass
    raise too_new(f"{topic} ({stream}, {version})")  # Its seal could not be recomputed from the archive.


def restore_archive(archive: Path, path: Path, read: Callable[[Path, list[Event]], object]) -> None:
    """Makes the campaign at `path`, if `read` gets through its draft. An error leaves no file.

    `read` is given the draft's events too, so that it need not decode them again.
    """
    trial = TrialReplay()
    with closing(Lines(archive)) as lines, new_file(path) as ledger:
        try:
            with ledger.datastore.transaction(commit=True) as cursor:
                cursor.executemany(ledger.recorder.insert_events_statement, _checked_rows(iter(lines), trial))
        except KeelbookError as error:
            error.line = None if lines.wrapped else lines.number
            raise
        try:
            read(ledger.location, trial.events)
        except MISFITS as error:
            raise InvalidInput(
                _("The archive is sealed, but it holds an entry that makes no sense.")
            ) from error


def _checked_rows(lines: Iterator[Any], trial: TrialReplay) -> Iterator[Row]:
    _check_header(next(lines, None))
    head = BEFORE_OPENING
    for line in lines:
        if head is not BEFORE_OPENING and _has_shape(line, {"checkpoint": str}):
            _check_ending(line["checkpoint"], Checkpoint.of(trial.campaign_id, head), lines)
            return
        rows, head = _sealed_entry(line, head)
        trial.play(head.entry, [decode(*row) for row in rows])
        yield from (*rows, head.row)
    raise InvalidInput(_("The archive is cut short: its closing line is missing. Get a whole copy."))


def _has_shape(value: Any, shape: dict[str, Any]) -> bool:
    return type(value) is dict and {key: type(field) for key, field in value.items()} == shape


def _check_header(line: Any) -> None:
    ours = type(line) is dict and line.get("archive") == HEADER["archive"]
    if ours and type(version := line.get("format")) is int and version > FORMAT_VERSION:
        raise too_new(f"format {version}")
    if line != HEADER:
        raise InvalidInput(
            _("This is not a Keelbook archive. 'keelbook export' makes one."),
            plain=_("It is neither a Keelbook campaign nor an archive of one."),
        )


def _sealed_entry(line: Any, previous: Head) -> tuple[list[Row], Head]:
    due = previous.entry + 1
    if not (_has_shape(line, _ENTRY) and line["entry"] == due):
        raise InvalidInput(_("Entry {entry} should stand here. A line was lost, moved or edited.", entry=due))
    if all(_has_shape(row, _ROW) for row in line["rows"]):
        rows = [(row["stream"], row["version"], row["topic"], compact(row["state"])) for row in line["rows"]]
        if (head := seal(previous, rows)).seal == line["seal"]:
            return rows, head
    raise InvalidInput(_("Entry {entry} does not match its seal: it is damaged or was edited.", entry=due))


def _check_ending(claimed: str, actual: Checkpoint, rest: Iterator[Any]) -> None:
    if claimed != str(actual):
        raise InvalidInput(
            _(
                "This checkpoint is not that of the entries above it, which end at {entry}.",
                entry=actual.entry,
            )
        )
    for _line in rest:
        raise InvalidInput(_("Nothing may follow the archive's closing line."))
