"""What has been recorded since somebody last looked."""

from collections.abc import Collection
from itertools import islice

from attrs import frozen

from ledger.errors import Stale
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.record.indexes import EntriesByWarband, affected_by
from projections.record.log import Log, LogEntry
from projections.replay.history import History
from projections.replay.live import folded


@frozen
class Unread:
    entries: tuple[LogEntry, ...]
    """Newest first."""
    more: bool
    """There are older ones than these."""
    lost_place: bool
    """The history no longer holds the checkpoint that was read, so everything counts as unread."""


def _holds(history: History, seen: Checkpoint) -> bool:
    return seen.entry <= history.head.entry and seen == history.checkpoint(seen.entry)


def news(history: History, checkpoint: str, warbands: Collection[str] | None) -> list[LogEntry]:
    seen = Checkpoint.read(checkpoint)
    if not _holds(history, seen):
        raise Stale(_("The campaign file was replaced by another copy since you looked. Nothing was stored."))
    log = Log(history.now())
    later = range(seen.entry + 1, history.head.entry + 1)
    return [
        log.entry(n)
        for n in later
        if warbands is None or any(each in warbands for each in affected_by(log.moment, n))
    ]


def unread(history: History, warband: str, reader: str, read_to: str | None, most: int) -> Unread:
    """An entry under the reader's name counts as another's if that name was only typed."""
    seen = Checkpoint.read(read_to) if read_to else None
    lost_place = seen is not None and not _holds(history, seen)
    log, story = Log(history.now()), history.story
    read = 0 if seen is None or lost_place else seen.entry
    numbers = (
        number
        for number in sorted(folded(log.moment, EntriesByWarband).of.get(warband, ()), reverse=True)
        if number > read and (story.entry(number).by != reader or story.entry(number).linked is False)
    )
    found = list(islice(numbers, most + 1))
    return Unread(tuple(map(log.entry, found[:most])), len(found) > most, lost_place)
