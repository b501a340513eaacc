"""Saving what a damaged file still proves, and saying what is left to do."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path

from attrs import frozen

from ledger.errors import StorageError
from ledger.storage.application import Ledger
from ledger.storage.backup_folders import Backup, Reason
from ledger.storage.damage import backups_of
from ledger.storage.salvage import Wreck, examine, write_sound_part
from ledger.streams import JOURNAL
from ledger.text.language import _
from projections.record.left_out import LeftOut, left_out

_WHOLE = re.compile(rb'{"seal":"[0-9a-f]{64}"}')


@frozen
class Salvage:
    path: str | None
    """The new file. None if not even the campaign's opening is sound: then nothing was written."""
    entries: int
    checkpoint: str | None
    left_out: tuple[LeftOut, ...]
    """Those of which anything can be read."""
    backup: Backup | None
    """The newest sound backup of the same history, if it holds more than the new file."""
    lines: tuple[str, ...]


def salvage(path: str | os.PathLike[str], out: str | os.PathLike[str]) -> Salvage:
    """Writes every entry before the first bad one to `out`, which must be new. `path` is only read."""
    path, out = Path(path), Path(out)
    if out.name.endswith(("-journal", "-wal")):
        raise StorageError(_("SQLite would take {path} for a journal. Choose another name.", path=out))
    wreck = examine(path)
    lost, backup = left_out(wreck), _fuller_backup(path, wreck)
    if wreck.checkpoint:
        write_sound_part(wreck, out)
    return Salvage(
        str(out) if wreck.checkpoint else None,
        max(wreck.head.entry, 0),
        str(wreck.checkpoint) if wreck.checkpoint else None,
        tuple(lost),
        backup,
        tuple(_in_words(path, out, wreck, lost, backup)),
    )


def _fuller_backup(path: Path, wreck: Wreck) -> Backup | None:
    """Not the longest: that may be of a history which was given up when a backup was put back."""
    copies = [copy for folder in backups_of(path) for copy in folder]
    restored = max((each.made for each in copies if each.reason is Reason.RESTORED), default=None)
    since = [copy for copy in copies if not restored or copy.made >= restored]
    for copy in sorted(since, key=lambda each: each.made, reverse=True):
        with suppress(StorageError), closing(Ledger(Path(copy.path))) as ledger:
            if ledger.check().entry == copy.entries and same_history(wreck, ledger, copy.entries):
                return copy if copy.entries > wreck.head.entry else None
    return None


def same_history(wreck: Wreck, ledger: Ledger, entries: int) -> bool:
    """By the seals that the damaged file still has. That of its first bad entry proves nothing."""
    seals = [row for row in (*wreck.sound, *wreck.rest) if row[0] == JOURNAL and _WHOLE.fullmatch(row[3])]
    compared = [row for row in seals if 0 <= row[1] <= entries and row[1] != wreck.first_bad]
    return not compared or ledger.head_at((last := max(compared))[1]).row == last


def _span(first: int, last: int) -> str:
    return f"#{first}" if first == last else f"#{first}–{last}"


def _in_words(
    path: Path, out: Path, wreck: Wreck, lost: Sequence[LeftOut], backup: Backup | None
) -> Iterator[str]:
    kept = wreck.head.entry
    if wreck.checkpoint:
        yield _("Wrote {path}: the campaign up to entry {entry}, with the same seals.", path=out, entry=kept)
    else:
        yield _("The very start of {path} is damaged, so no new file could be made from it.", path=path)
    if wreck.opens:
        yield _("{path} is not damaged, and nothing was left out.", path=path)
        return
    if lost:
        yield _("Left out: {entries}.", entries=_span(kept + 1, max(kept + 1, *(e.entry for e in lost))))
    if wreck.first_bad > kept + 1:
        yield _(
            "The damage starts at entry {entry}. Judged together with it, and so left out too: {entries}.",
            entry=wreck.first_bad,
            entries=_span(kept + 1, wreck.first_bad - 1),
        )
    numbers = sorted({kept, *(each.entry for each in lost if each.entry > kept)})
    if gaps := [_span(a + 1, b - 1) for a, b in pairwise(numbers) if b > a + 1]:
        yield _("Nothing can be read of {entries}.", entries=", ".join(gaps))
    yield _(
        "Entries at the very end can be lost without a trace. "
        "Check with 'keelbook verify --against' and the club's last checkpoint."
    )
    if backup:
        yield _(
            "A backup holds more: {path} is sound, and goes up to entry {entry}. "
            "Put it back from the page of backups, or copy it under a new name.",
            path=backup.path,
            entry=backup.entries,
        )
    else:
        yield _("No backup was found that holds more.")
    yield _("{path} is unchanged. Keep it.", path=path)
