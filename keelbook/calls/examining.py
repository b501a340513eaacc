"""The calls that look at the record itself: its entries, who made them, and its seals."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import islice
from typing import TYPE_CHECKING

from keelbook.calls import Calls
from ledger.storage.seals import Checkpoint
from projections.replay.history import Moment
from projections.replay.points import At, Cutter, items_called, moment_of, officer_called, read_point

if TYPE_CHECKING:
    from commands.advice.aftermath_order import BetterOrder
    from projections.chronicle.feed import Brief, TurnInShort
    from projections.record.audit import Audit
    from projections.record.card import Card
    from projections.record.gist import Gist
    from projections.record.log import LogEntry
    from projections.record.news import Unread
    from projections.record.verification import Verification
    from projections.record.waiting import Waiting


class Examining(Calls):
    def log(
        self,
        warband: str | None = None,
        officer: str | None = None,
        at: At = None,
        *,
        item: str | None = None,
        search: str | None = None,
        battle: str | None = None,
        after: int = 0,
        last: int | None = None,
    ) -> list[LogEntry]:
        """In the order recorded. With `last`, only so many of the newest that match."""
        from projections.record.log import Log

        with self._connection.history() as history:
            band = moment_of(history, warband, None)[1] if warband is not None else None
            man = officer_called(history, officer, band) if officer is not None else None
            cut = Cutter(history, band or (man and history.now().owner(man))).cut(read_point(at))
            subjects = items_called(history, item, band) if item is not None else {man} if man else set()
            log = Log(Moment(history, cut))
            numbers = log.numbers(None if subjects else band, subjects, after)
            if battle is not None:
                wanted = Cutter(history, None).battle(battle).originator_id
                numbers = (number for number in numbers if log.battle_of(number) == wanted)
            entries = map(log.entry, numbers)
            return list(islice((each for each in entries if not search or each.matches(search)), last))[::-1]

    def gist(self, first: int, last: int | None = None, warband: str | None = None) -> Gist:
        """What the entries from `first` to `last` did, in a sentence or two, as told to that warband."""
        from projections.record.gist import recorded_gist

        with self._connection.history() as history:
            entries = range(max(first, 1), min(last or first, history.story.head) + 1)
            return recorded_gist(history.now(), entries, warband and moment_of(history, warband, None)[1])

    def briefs(self, entries: Iterable[int]) -> list[Brief]:
        """Each of these entries in short, as it stands today."""
        from projections.chronicle.feed import entry_in_short

        with self._connection.history() as history:
            now = history.now()
            return [entry_in_short(now, number) for number in entries if number in history.story.entries]

    def feed(
        self, warband: str | None = None, *, last_turn: int | None = None, turns: int | None = None
    ) -> list[TurnInShort]:
        """The story in short, or one warband's, newest first: so many `turns`, from `last_turn` back."""
        from projections.chronicle.feed import feed

        with self._connection.history() as history:
            history.load_story()
            now, band = history.now(), warband and moment_of(history, warband, None)[1]
            return list(islice(feed(now, band, last_turn or now.campaign.turn), turns))

    def compensations(self, entry: int) -> list[LogEntry]:
        """The entries that make up for that one, in place of a correction."""
        from projections.record.compensations import compensations_for

        with self._connection.history() as history:
            return compensations_for(history.now(), entry)

    def news(self, checkpoint: str, warbands: Collection[str] | None = None) -> list[LogEntry]:
        """The entries since `checkpoint` for these warbands, or for any. Another history raises Stale."""
        from projections.record.news import news

        with self._connection.history() as history:
            return news(
                history, checkpoint, warbands and {moment_of(history, each, None)[1] for each in warbands}
            )

    def unread(self, warband: str, reader: str, read_to: str | None = None, *, most: int = 200) -> Unread:
        """What others than `reader` have recorded about a warband since the checkpoint `read_to`."""
        from projections.record.news import unread

        with self._connection.history() as history:
            return unread(history, moment_of(history, warband, None)[1], reader, read_to, most)

    def waiting(self) -> list[Waiting]:
        """What players have left for the referee, oldest first."""
        from projections.record.waiting import waiting

        with self._connection.history() as history:
            return waiting(history.story)

    def entry_with_key(self, key: str) -> int | None:
        with self._connection.history() as history:
            return history.story.keys.get(key)

    def entries_with_keys(self, prefix: str) -> dict[str, int]:
        """Each key that begins so, and the entry that it made."""
        with self._connection.history() as history:
            return {key: entry for key, entry in history.story.keys.items() if key.startswith(prefix)}

    def card(self, entry: int) -> Card:
        """All that bears on an entry, or on the entry that a dispute is about."""
        from commands.advice.dispute_card import card_for

        with self._connection.history() as history:
            return card_for(history, entry)

    def better_order(self, entry: int) -> BetterOrder | None:
        """Where a capture or an injury belongs, if it stands after an entry that it would have changed."""
        from commands.advice.aftermath_order import better_order_for

        with self._connection.history() as history:
            return better_order_for(history, entry)

    def audit(self) -> Audit:
        """Overrides, corrections, back-dated entries and voided rolls by author, and everyone's dice."""
        from projections.record.audit import audit

        with self._connection.history() as history:
            return audit(history)

    def checkpoint(self) -> str:
        with self._connection.history() as history:
            return str(history.checkpoint())

    def verify(self, against: str | None = None, *, replay: bool = True) -> Verification:
        """Raises BrokenChain if a seal fails. `ok` is False if the history does not extend `against`.

        Without `replay` it goes by the seals alone, which were checked when the file last changed.
        """
        from projections.record.verification import verify

        with self._connection.history() as history:
            return verify(history, against, replay)

    def relation_to(self, checkpoint: str) -> str:
        """The `relation` that `verify` gives, and no more work than that takes."""
        from projections.record.verification import relation_to

        with self._connection.history() as history:
            return relation_to(history, Checkpoint.read(checkpoint))
