"""The calls that write a letter, and that read, take or decline those in a text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from keelbook.calls.recording import Recording

if TYPE_CHECKING:
    from commands.engine.receipts import Receipt
    from commands.letters.views import Letter
    from commands.merging.views import Merge


class Letters(Recording):
    def letter(self, since: str, warband: str) -> str:
        """What this copy holds beyond the checkpoint `since`, as a chat's text from the warband's player."""
        from commands.letters.chains import letter_of
        from ledger.storage.seals import Checkpoint
        from projections.replay.points import moment_of

        with self._connection.history() as history:
            return letter_of(history, Checkpoint.read(since), moment_of(history, warband, None)[1])

    def letters(self, text: str, *, decide: Sequence[Mapping[str, str]] = ()) -> list[Letter]:
        """Each letter in the text: what it holds, what has become of that here, and what taking it would do.

        Nothing is stored. `decide` has the answers for the first letter, for the second, and so on.
        """
        from commands.letters.taking import read_letters
        from commands.merging.outcome import Answers

        with self._connection.history() as history:
            return read_letters(history, text, list(map(Answers, decide)), datetime.now().astimezone())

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
