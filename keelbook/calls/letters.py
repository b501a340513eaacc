"""The calls for what players send to the referee: letters, and a second account of a late game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from keelbook.calls.reading import Reading
from keelbook.calls.recording import Recording
from ledger import clock
from ledger.errors import Refused
from ledger.text.language import _

if TYPE_CHECKING:
    from commands.engine.receipts import Receipt
    from commands.letters.views import Letter
    from commands.merging.views import Merge
    from projections.record.waiting import Waiting


class Letters(Recording, Reading):
    def as_same_game(self, asked: Waiting) -> tuple[dict[str, Any], ...]:
        """The commands that take a waiting game as a second account of the one that is recorded."""
        from commands.advice.doubts import SameGame
        from commands.slip.second_account import as_second_half
        from projections.battle.account import account

        with self._connection.history() as history:
            twins = self.rehearse(asked.commands).doubts_of(SameGame)
            if not twins or not (battle := history.story.world.battle_called(twins[0].battle)):
                raise Refused(_("These warbands have no other battle in that turn."))
            recorded = account(history, battle.id)
            return tuple(as_second_half(history.story, recorded, asked.commands, self.owed()))

    def letter(self, since: str, warband: str) -> str:
        """What this copy holds beyond the checkpoint `since`, as a chat's text from the warband's player."""
        from commands.letters.chains import letter_of
        from ledger.storage.seals import Checkpoint
        from projections.replay.points import moment_of

        with self._connection.history() as history:
            return letter_of(history, Checkpoint.read(since), moment_of(history, warband, None)[1])

    def letters(self, text: str, *, decide: Mapping[str, Mapping[str, str]] | None = None) -> list[Letter]:
        """Each letter in the text: what it holds, what has become of that here, and what taking it would do.

        Nothing is stored. `decide` has each letter's answers, under its `id`.
        """
        from commands.letters.taking import read_letters
        from commands.merging.outcome import Answers

        answers = {letter: Answers(given) for letter, given in (decide or {}).items()}
        with self._connection.history() as history:
            return read_letters(history, text, answers, clock.now())

    def take_letters(
        self,
        text: str,
        *,
        dry_run: bool = False,
        decide: Mapping[str, str] | None = None,
        prefer: str | Sequence[str] = (),
        by: str | None = None,
        expect: str | None = None,
        by_link: bool = False,
    ) -> Merge:
        """As `merge`, for the letters in a text: all or none."""
        from keelbook.merging import merge

        return merge(
            self._connection,
            text,
            name="",
            dry_run=dry_run,
            decide=decide or {},
            prefer=(prefer,) if isinstance(prefer, str) else prefer,
            by=by,
            expect=expect,
            by_link=by_link,
        )

    def decline_letters(
        self,
        text: str,
        reason: str,
        *,
        dry_run: bool = False,
        by: str | None = None,
        expect: str | None = None,
        by_link: bool = False,
    ) -> list[Receipt]:
        """Records that what is new in the text's letters is turned down. `letters` tells their senders so."""
        from commands.letters.taking import declines

        with self._connection.history() as history:
            commands = [each | ({"by": by} if by else {}) for each in declines(history, text, reason)]
            return self.apply(commands, dry_run=dry_run, expect=expect, by_link=by_link)
