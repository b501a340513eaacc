"""The calls that add entries."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from keelbook.calls import Calls
from ledger.errors import InvalidInput, KeelbookError
from ledger.text.language import _

if TYPE_CHECKING:
    from commands.advice.rehearsal import Rehearsal
    from commands.engine.permissions import Player
    from commands.engine.receipts import Receipt
    from commands.inputs.roster_file.report import RosterReceipt
    from keelbook.writing import Line
    from ledger.progress import Progress


class Recording(Calls):
    def record(
        self, command: Mapping[str, Any], *, dry_run: bool = False, expect: str | None = None
    ) -> Receipt:
        """Records one command. With `expect`, a checkpoint, it is refused if the campaign has moved on."""
        return self._save([(None, command)], dry_run, expect)[0]

    def apply(
        self,
        commands: Iterable[Mapping[str, Any]],
        *,
        dry_run: bool = False,
        expect: str | None = None,
        player: Player | None = None,
        by_link: bool = False,
    ) -> list[Receipt]:
        """Records the commands, one entry each, all or none. A dry run neither rolls nor saves.

        With `player`, whatever is the referee's or another warband's to record is refused.
        `by_link` is for a server that has checked the author's personal link.
        """
        return self._save(list(enumerate(commands, 1)), dry_run, expect, player=player, by_link=by_link)

    def rehearse(
        self,
        commands: Iterable[Mapping[str, Any]],
        *,
        expect: str | None = None,
        player: Player | None = None,
    ) -> Rehearsal:
        """What `apply` would say and change, what a person should be asked first, and any refusal."""
        from keelbook.writing import rehearse

        return rehearse(self._connection, list(enumerate(commands, 1)), expect=expect, player=player)

    def apply_script(
        self,
        script: str | bytes,
        *,
        dry_run: bool = False,
        expect: str | None = None,
        progress: Progress = iter,
    ) -> list[Receipt]:
        """`apply` for the text of a JSON Lines script. `progress` may wrap the list of its lines."""
        from commands.inputs.script import read_script

        return self._save(read_script(script), dry_run, expect, progress)

    def load_book(self, toml: str | bytes, *, dry_run: bool = False, **common: Any) -> Receipt:
        """Records the figures of a book's TOML file as one entry. `common` are fields such as `by`."""
        from commands.inputs.book_file import read_book

        return self.record({"do": "remember", "figures": read_book(toml), **common}, dry_run=dry_run)

    def import_roster(
        self,
        content: bytes,
        form: Literal["csv", "xlsx"],
        *,
        dry_run: bool = False,
        columns: Mapping[str, str] | None = None,
        skip_sheets: Sequence[str] = (),
        **fields: Any,
    ) -> RosterReceipt:
        """Brings in a warband as it stands. `fields`, such as `warband` or `by`, go before the file's.

        `columns` says what a heading means, by its text or its cell. The receipt accounts for every cell.
        """
        from commands.inputs.roster_file import name_the_cell, survey_roster
        from commands.inputs.roster_file.report import RosterReceipt

        with self._connection.history() as history:
            book = dict(history.now().campaign.book)
        roster = survey_roster(content, form, fields, columns=columns, skip_sheets=skip_sheets, book=book)
        try:
            return RosterReceipt.of(self.record(roster.command, dry_run=dry_run), roster.report)
        except KeelbookError as refusal:
            name_the_cell(refusal, roster)
            raise

    def _save(
        self,
        lines: Sequence[Line],
        dry_run: bool,
        expect: str | None,
        progress: Progress = iter,
        player: Player | None = None,
        by_link: bool = False,
    ) -> list[Receipt]:
        from keelbook.writing import rehearse, save

        if not dry_run:
            return save(
                self._connection, lines, expect=expect, progress=progress, player=player, by_link=by_link
            )
        tried = rehearse(self._connection, lines, expect=expect, progress=progress, player=player)
        if tried.refusal:
            raise tried.refusal
        return list(tried.receipts)


def read_campaign_name(typed: str) -> str:
    """As the command `title` would read it."""
    from commands.engine.fields import read_name

    try:
        return read_name(typed)
    except InvalidInput as error:
        raise InvalidInput(_("This cannot be a campaign's name. {cause}", cause=error.message)) from error
