"""What a phone remembers beside its campaign's file, and which entries in that are the player's own."""

from pathlib import Path

from attrs import frozen

from keelbook.phone.views import Arrival, OwnEntry
from ledger.entries import EntryRecorded
from ledger.storage.seals import SEAL_TOPIC
from ledger.text.language import _
from projections.narration import Narrator
from projections.record.kept_rows import seal_in
from projections.record.restatements import target_of
from projections.replay.history import History


@frozen
class State:
    since: str
    sent: tuple[str, ...] = ()
    """The seals of the untaken entries that he has sent."""
    held: tuple[OwnEntry, ...] = ()
    letters: tuple[str, ...] = ()
    """Those that hold the `held` entries, oldest first."""
    taken: tuple[int, ...] = ()
    """His entries that stand in the club's file, so that he is told if one stops."""
    founding: str | None = None
    """The seal of his warband's founding, while that is not in the file."""
    arrival: Arrival | None = None


def state_file(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}.phone.json")


def own_seals(history: History, since: int) -> dict[int, str]:
    """What he typed that is on top of the club's entries, each with the seal that it was first given."""
    ledger, head = history.ledger, history.head.entry
    if head <= since:
        return {}
    if history.has_story:
        firsts = [history.story.entries[number] for number in range(since + 1, head + 1)]
    else:
        firsts = ledger.between(since, head, EntryRecorded)
    return {
        row[1]: record.origin.seal if record.origin else seal_in(row)
        for row, first in zip(ledger.rows(since, head, [SEAL_TOPIC]), firsts, strict=True)
        if type(record := first.fact) is EntryRecorded and not record.is_merge
        if (record.origin.again if record.origin else not record.merged_in)
    }


def own_entries(history: History, since: int) -> list[OwnEntry]:
    return [told(history, number, seal) for number, seal in own_seals(history, since).items()]


def told(history: History, number: int, seal: str) -> OwnEntry:
    story, narrator = history.story, Narrator(history.now().name)
    target = target_of(story.entry(number))
    stood = [each for each in story.versions(target or number) if each.steps]
    lines = tuple(narrator.tell(stood[-1].events)) if stood else ()
    if target:
        undoes = story.entry(number).undoes
        said = (
            _("Undoes #{entry}.", entry=target)
            if undoes
            else _("It changes {entries}.", entries=f"#{target}")
        )
        lines = (said, *lines)
    return OwnEntry(seal, story.entries[number].stamp.day, lines, number)
