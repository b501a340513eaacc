"""What has been recorded since somebody last looked."""

from collections.abc import Collection

from attrs import frozen

from ledger.errors import Stale
from ledger.storage.seals import Checkpoint
from ledger.text.language import _
from projections.narration.deeds import GRAVE
from projections.record.gist import Gist, recorded_gist
from projections.record.indexes import EntriesByWarband, affected_by, only_restates
from projections.record.log import Log, LogEntry
from projections.replay.history import History
from projections.replay.live import folded
from projections.replay.story import Story


@frozen
class Unread:
    entries: tuple[LogEntry, ...]
    """Deaths, captures, corrections and disputes, and then the rest; each newest first."""
    more: bool
    """There are others than these."""
    lost_place: bool
    """The history no longer holds the checkpoint that was read, so everything counts as unread."""
    gists: tuple[Gist, ...] = ()
    """For each of the entries, what it did to the reader's warband."""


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
    his = folded(log.moment, EntriesByWarband).of.get(warband, set())
    quarrels = {
        number
        for dispute in story.world.disputes()
        if dispute.entry in his or story.entry(dispute.raised_in).by == reader
        for number in filter(None, (dispute.raised_in, dispute.settled_in))
    }
    found = [
        number
        for number in his | quarrels
        if number > read and (story.entry(number).by != reader or story.entry(number).linked is False)
    ]
    shown = sorted(found, key=lambda number: (_is_grave(story, number), number), reverse=True)[:most]
    gists = (recorded_gist(log.moment, range(n, n + 1), warband, only_his=True) for n in shown)
    return Unread(tuple(map(log.entry, shown)), len(found) > most, lost_place, tuple(gists))


def _is_grave(story: Story, number: int) -> bool:
    """As it stands: a death that was undone since no longer is."""
    return only_restates(story, number) or any(
        isinstance(event.fact, GRAVE) for event in story.versions(number)[-1].events
    )
