"""A letter's entries as a chain of seals that leaves this copy's own. Every seal is computed here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from attrs import frozen

from commands.engine.draft import Draft
from commands.letters.text import Claim, write_letter
from ledger.errors import InvalidInput, Refused
from ledger.events import Event
from ledger.storage.application import Ledger
from ledger.storage.codec import EventMapper
from ledger.storage.seals import Checkpoint, Head, Row, seal
from ledger.streams import JOURNAL
from ledger.text.language import _
from projections.record.kept_rows import kept_chain
from projections.replay.history import History


@frozen
class Sealed:
    rows: Sequence[Row]
    head: Head


@frozen
class Chain:
    fork: int
    """The last entry that it shares with this copy."""
    entries: Sequence[Sealed]
    """Those after the fork."""


class NotYet(InvalidInput):
    """It follows a checkpoint that is unknown here. Another letter may lead to that."""


def letter_of(history: History, since: Checkpoint, warband: str) -> str:
    fork, _kept = _way_to(history, since)
    if fork == history.head.entry:
        raise Refused(_("This copy holds nothing beyond that checkpoint, so there is nothing to send."))
    return write_letter(claim_of(history, fork, warband), history.now().name(warband))


def claim_of(history: History, fork: int, warband: str) -> Claim:
    entries: list[list[Row]] = [[]]
    for row in history.ledger.rows(fork, history.head.entry):
        if row[0] == JOURNAL:
            entries.append([])
        else:
            entries[-1].append(row)
    return Claim(history.checkpoint(fork), warband, tuple(entries[:-1]))


def chain_of(history: History, claim: Claim) -> Chain:
    fork, kept = _way_to(history, claim.since)
    entries = list(_sealed(history.ledger.head_at(fork), [*kept, *claim.entries]))
    while entries and fork < history.head.entry and history.ledger.head_at(fork + 1) == entries[0].head:
        fork, entries = fork + 1, entries[1:]
    return Chain(fork, entries)


def _way_to(history: History, since: Checkpoint) -> tuple[int, Sequence[Sequence[Row]]]:
    """Our last entry on the way to the checkpoint, and the rest of the way, in a copy that was merged."""
    if since.campaign != history.checkpoint().campaign:
        raise InvalidInput(_("The checkpoint {checkpoint} is of another campaign.", checkpoint=str(since)))
    if since.entry <= history.head.entry and history.checkpoint(since.entry) == since:
        return since.entry, ()
    if kept := kept_chain(history, since):
        return since.entry - len(kept), kept
    raise NotYet(
        _(
            "This copy does not know the checkpoint {checkpoint}. "
            "An earlier letter is missing, or a letter has to start from the club's own checkpoint.",
            checkpoint=str(since),
        )
    )


def _sealed(head: Head, entries: Iterable[Sequence[Row]]) -> Iterator[Sealed]:
    for rows in entries:
        yield Sealed(rows, head := seal(head, rows))


class Continued:
    """A ledger as far as the fork, and then entries that are only in memory. A merge reads no more of one."""

    def __init__(self, ledger: Ledger, chain: Chain, events: Sequence[Event]) -> None:
        self.ledger, self.chain, self.events = ledger, chain, events

    def head_at(self, entry: int) -> Head:
        fork = self.chain.fork
        return self.ledger.head_at(entry) if entry <= fork else self.chain.entries[entry - fork - 1].head

    def rows(self, after: int, through: int, topics: Sequence[str] = ()) -> Iterator[Row]:
        if after < self.chain.fork:
            yield from self.ledger.rows(after, min(through, self.chain.fork), topics)
        for each in self.chain.entries:
            if after < each.head.entry <= through:
                yield from (row for row in (*each.rows, each.head.row) if not topics or row[2] in topics)

    def between(self, after: int, through: int) -> list[Event]:
        shared = self.ledger.between(after, min(through, self.chain.fork)) if after < self.chain.fork else []
        return [*shared, *(event for event in self.events if after < event.stamp.entry <= through)]


def continued(drafted: History, chain: Chain, events: Sequence[Event]) -> History:
    """Gives the history of a draft, whose `events` are not stored, the rows and seals of the chain."""
    drafted.ledger = cast("Ledger", Continued(drafted.ledger, chain, events))
    drafted.head = chain.entries[-1].head
    return drafted


def after(history: History, draft: Draft) -> History:
    """As it will be once the draft is stored, seals and all."""
    return continued(draft.history(), _as_stored(history.head, draft.events), draft.events)


def _as_stored(head: Head, events: Sequence[Event]) -> Chain:
    """The chain that these events will make once they are stored after `head`."""
    stored = EventMapper().to_stored_event
    entries = (
        [(str(row.originator_id), row.originator_version, row.topic, row.state) for row in map(stored, entry)]
        for _number, entry in groupby(events, lambda event: event.stamp.entry)
    )
    return Chain(head.entry, list(_sealed(head, entries)))
