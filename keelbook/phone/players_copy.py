"""The calls of a player's phone."""

from __future__ import annotations

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from attrs import evolve

from commands.engine.common_fields import Common
from commands.engine.fields import read_as
from commands.engine.receipts import Receipt
from keelbook.phone.state import State, own_entries, own_seals, state_file
from keelbook.phone.views import Arrival, Outbox, Relation, RivalsLetter
from keelbook.writing import back_up_or_refuse, check_unchanged, store_draft
from ledger import clock
from ledger.entries import MERGE
from ledger.errors import InvalidInput, StorageError
from ledger.storage.application import Ledger
from ledger.storage.backup_folders import Reason
from ledger.storage.backups import Copier
from ledger.storage.replacing import replace_sound
from ledger.storage.seals import Checkpoint
from ledger.storage.settings import converter, read_settings, write_privately
from ledger.text.language import _
from projections.replay.history import History

if TYPE_CHECKING:
    from keelbook.campaign import Campaign


class PlayersCopy:
    """Letters and merges are imported where they are used, since every page asks for `count`."""

    def __init__(self, campaign: Campaign) -> None:
        self._connection, self._path = campaign._connection, campaign.path

    @classmethod
    def begin(cls, campaign: Campaign) -> Self:
        """Takes all that the file holds as the club's."""
        copy = cls(campaign)
        copy._save(State(campaign.checkpoint()))
        return copy

    @property
    def since(self) -> str:
        """The club's checkpoint."""
        return self._state().since

    @property
    def last_arrival(self) -> Arrival | None:
        return self._state().arrival

    def dismiss(self) -> None:
        self._save(evolve(self._state(), arrival=None))

    def count(self) -> tuple[int, int]:
        """How many of his entries are unsent, and how many are sent and untaken. Held ones are among them."""
        state = self._state()
        with self._connection.history() as history:
            seals = _untaken(history, state)
        unsent = len(seals.difference(state.sent))
        return unsent, len(seals) - unsent

    def outbox(self, warband_id: str | None) -> Outbox:
        from commands.letters.chains import letter_of
        from keelbook.phone.catching_up import sender_of

        state, trouble = self._state(), None
        letters = [*state.letters]
        with self._connection.history() as history:
            since = _since(history, state)
            own, sender = own_entries(history, since.entry), sender_of(history, since.entry, warband_id)
            if own and not sender:
                trouble = _("A letter is from a warband. Choose yours first.")
            elif own and sender:
                try:
                    letters.append(letter_of(history, since, sender))
                except InvalidInput:
                    trouble = _(
                        "This is too much for a letter. Save this phone's copy as a file, "
                        "and ask the referee to merge it."
                    )
            return Outbox(
                unsent=tuple(each for each in own if each.seal not in state.sent),
                waiting=tuple(each for each in own if each.seal in state.sent),
                held=state.held,
                held_unsent=sum(each.seal not in state.sent for each in state.held),
                text="\n\n".join(letters),
                mark=str(since if trouble else history.checkpoint()),
                trouble=trouble,
            )

    def mark_sent(self, mark: str) -> None:
        """A mark from before a catch-up marks nothing: sending again does no harm."""
        state, upto = self._state(), Checkpoint.read(mark)
        with self._connection.history() as history:
            since = _since(history, state).entry
            if since <= upto.entry <= history.head.entry and history.checkpoint(upto.entry) == upto:
                own = (seal for number, seal in own_seals(history, since).items() if number <= upto.entry)
                sent = dict.fromkeys([*state.sent, *own, *(each.seal for each in state.held)])
                self._save(evolve(state, sent=tuple(sent)))

    def rivals_letters(self, text: str) -> list[RivalsLetter]:
        """What `take_rivals_letters` would do. Nothing is stored."""
        return self.take_rivals_letters(text, None, None, dry_run=True)

    def take_rivals_letters(
        self, text: str, by: str | None, expect: str | None, *, dry_run: bool = False
    ) -> list[RivalsLetter]:
        """Takes the letters that it returns as `ready`. `expect` is the checkpoint at the preview."""
        from keelbook.phone.rivals import draft_rivals_letters

        state = self._state()
        with self._connection.history() as history:
            if expect is not None:
                check_unchanged(history, expect)
            origins = (history.story.entry(number).origin for number in state.taken)
            own = _untaken(history, state) | {each.seal for each in origins if each}
            letters, draft = draft_rivals_letters(history, text, own, _author(by), _now())
            if draft.events and not dry_run:
                store_draft(self._connection, draft, history, [Receipt(draft.story.head, MERGE, ())])
            return letters

    def catch_up(
        self,
        new: Path,
        warband_id: str | None,
        by: str | None,
        *,
        dry_run: bool = False,
        anyway: bool = False,
    ) -> Arrival:
        """Puts a newer file in this one's place, with his untaken entries on top. `new` is used up."""
        from keelbook.phone.catching_up import CatchingUp, compare

        state = self._state()
        with closing(Ledger(new)) as ledger, self._connection.history() as old:
            _since(old, state)
            theirs = History(ledger, ledger.check())
            arrival = compare(old, theirs, state, warband_id)
            if arrival.relation in (Relation.SAME, Relation.NEXT_SEASON, Relation.OTHER):
                return arrival
            caught = CatchingUp(old, theirs, state, arrival, warband_id, _author(by), _now())
            if dry_run or not (anyway or arrival.relation is Relation.NEWER):
                return caught.arrival
            back_up_or_refuse(Copier(old.ledger, old.checkpoint().campaign, clock.today()), Reason.MERGE)
            if caught.draft.events:
                theirs.append(caught.draft.events, caught.draft.story)
            with self._connection.shut():
                replace_sound(self._path, old.head, ledger, None)
            self._save(caught.state)
            return evolve(caught.arrival, replaced=True)

    def _state(self) -> State:
        if not (state := read_settings(state_file(self._path), State)):
            raise StorageError(_("This is not a player's copy."))
        return state

    def _save(self, state: State) -> None:
        write_privately(state_file(self._path), converter.unstructure(state))


def _since(history: History, state: State) -> Checkpoint:
    since = Checkpoint.read(state.since)
    if since.entry > history.head.entry or history.checkpoint(since.entry) != since:
        raise StorageError(_("This phone's copy was replaced, and no longer holds the club's checkpoint."))
    return since


def _untaken(history: History, state: State) -> set[str]:
    own = own_seals(history, Checkpoint.read(state.since).entry)
    return {*own.values(), *(each.seal for each in state.held)}


def _author(by: str | None) -> str | None:
    return read_as(Common, {"by": by} if by else {}).by


def _now() -> datetime:
    return clock.now().replace(microsecond=0)
