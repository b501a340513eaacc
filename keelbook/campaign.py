"""The public API. The command line and the web pages use nothing else to read or write a campaign."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, overload

from keelbook.connection import Connection
from ledger.errors import InvalidInput
from ledger.language import _
from ledger.spelling import quoted
from projections.history import Moment
from projections.owed import Owed, owed_by
from projections.points import Cutter, Point, items_called, moment_of, officer_called
from projections.sheet import Sheet, sheet_at

if TYPE_CHECKING:  # The methods import these when they run, to keep a sheet's start-up short.
    from commands.permissions import Player
    from commands.receipts import Receipt
    from keelbook.writing import Line, Progress
    from projections.audit import Audit
    from projections.book import Book
    from projections.briefing import Briefing
    from projections.card import Card
    from projections.chronicle import Chronicle
    from projections.differences import Difference
    from projections.log import LogEntry
    from projections.pack import Pack
    from projections.recruiting import Recruiting
    from projections.rulebook import Rulebook
    from projections.statements import Statement, Succession
    from projections.table import TableResult
    from projections.verification import Verification


class Campaign:
    """One campaign file. Every call sees what other processes have written, and checks it first.

    Threads may share one. Errors are `KeelbookError`s, and after one nothing has been stored.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._connection = Connection(self.path)
        with self._connection.history():
            pass

    @classmethod
    def create(cls, path: str | os.PathLike[str], commands: Iterable[Mapping[str, Any]] = ()) -> Self:
        """Starts a campaign, with `commands` if given. It never overwrites, and leaves no file on failure."""
        from ledger.files import new_file, open_campaign

        with new_file(Path(path)) as ledger:
            open_campaign(ledger, os.urandom(16).hex(), date.today())
            if commands:
                with cls(ledger.location) as draft:
                    draft.apply(commands)
        return cls(path)

    @classmethod
    def restore(cls, archive: str | os.PathLike[str], path: str | os.PathLike[str]) -> Self:
        """Makes a campaign at `path` from an archive, with the same checkpoint. It never overwrites."""
        from ledger.archive import restore_archive

        restore_archive(Path(archive), Path(path))
        return cls(path)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # Writing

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
    ) -> list[Receipt]:
        """Records the commands, one entry each, all or none. A dry run neither rolls nor saves.

        With `player`, whatever is the referee's or another warband's to record is refused.
        """
        return self._save(list(enumerate(commands, 1)), dry_run, expect, player=player)

    def apply_script(
        self,
        script: str | bytes,
        *,
        dry_run: bool = False,
        expect: str | None = None,
        progress: Progress = iter,
    ) -> list[Receipt]:
        """`apply` for the text of a JSON Lines script. `progress` may wrap the list of its lines."""
        from commands.script import read_script

        return self._save(list(read_script(script)), dry_run, expect, progress)

    def _save(
        self,
        lines: Sequence[Line],
        dry_run: bool,
        expect: str | None,
        progress: Progress = iter,
        player: Player | None = None,
    ) -> list[Receipt]:
        from keelbook.writing import save

        return save(self._connection, lines, dry_run=dry_run, expect=expect, progress=progress, player=player)

    # Reading

    def warbands(self) -> list[str]:
        """Their names, in the order founded."""
        with self._connection.history() as history:
            return list(history.now().campaign.warbands.values())

    def sheet(self, warband: str, at: Point = None, *, as_known: bool = False) -> Sheet:
        """The warband at a point, corrections applied; or, `as_known`, as it was believed to be then."""
        with self._connection.history() as history:
            return sheet_at(*moment_of(history, warband, at, as_known))

    def log(
        self,
        warband: str | None = None,
        officer: str | None = None,
        at: Point = None,
        *,
        item: str | None = None,
        search: str | None = None,
        after: int = 0,
    ) -> list[LogEntry]:
        from projections.log import Log

        with self._connection.history() as history:
            band = moment_of(history, warband, None)[1] if warband is not None else None
            man = officer_called(history, officer, band) if officer is not None else None
            cut = Cutter(history, band or (man and history.now().owner(man))).cut(at)
            subjects = items_called(history, item, band) if item is not None else {man} if man else set()
            entries = Log(Moment(history, cut)).entries(None if subjects else band, subjects, after)
            return [entry for entry in entries if entry.matches(search)] if search else entries

    def news(self, checkpoint: str, warbands: Collection[str] | None = None) -> list[LogEntry]:
        """The entries since `checkpoint` for these warbands, or for any. Another history raises Stale."""
        from projections.log import news

        with self._connection.history() as history:
            return news(
                history, checkpoint, warbands and {moment_of(history, each, None)[1] for each in warbands}
            )

    def entry_with_key(self, key: str) -> int | None:
        with self._connection.history() as history:
            return history.story.keys.get(key)

    def diff(self, warband: str, first: Point, second: Point) -> Difference:
        from projections.differences import difference

        with self._connection.history() as history:
            band = moment_of(history, warband, None)[1]
            cut = Cutter(history, band).cut
            return difference(Moment(history, cut(first)), Moment(history, cut(second)), band)

    def owed(self) -> list[Owed]:
        with self._connection.history() as history:
            now = history.now()
            return [owed for warband in now.campaign.warbands for owed in owed_by(now, warband)]

    @overload
    def why(
        self, warband: str, figure: Literal["gold", "luck"], at: Point = None, *, as_known: bool = False
    ) -> Statement: ...
    @overload
    def why(
        self, warband: str, figure: Literal["captain"], at: Point = None, *, as_known: bool = False
    ) -> Succession: ...
    def why(
        self, warband: str, figure: str, at: Point = None, *, as_known: bool = False
    ) -> Statement | Succession:
        from projections.statements import statement, succession

        if figure not in ("gold", "luck", "captain"):
            raise InvalidInput(
                _("{text} is not one of: {known}.", text=quoted(figure), known="gold, luck, captain")
            )
        with self._connection.history() as history:
            moment, band = moment_of(history, warband, at, as_known)
            return succession(moment, band) if figure == "captain" else statement(moment, band, figure)

    def card(self, entry: int) -> Card:
        """All that bears on an entry, or on the entry that a dispute is about."""
        from commands.card import card_for

        with self._connection.history() as history:
            return card_for(history, entry)

    def book(self) -> Book:
        """The figures of the base rulebook that the club has recorded, and those that it could."""
        from projections.book import book_of

        with self._connection.history() as history:
            return book_of(history.now().campaign)

    def load_book(self, toml: str | bytes, *, dry_run: bool = False, **common: Any) -> Receipt:
        """Records the figures of a book's TOML file as one entry. `common` are fields such as `by`."""
        from commands.book_file import read_book

        return self.record({"do": "remember", "figures": read_book(toml), **common}, dry_run=dry_run)

    def candidates(self, warband: str) -> Recruiting:
        """This turn's candidates for hire, and the Recruiter's rerolls."""
        from projections.recruiting import recruiting

        with self._connection.history() as history:
            return recruiting(*moment_of(history, warband, None))

    def briefing(
        self, warbands: Sequence[str] = (), *, battle: str | None = None, terrain: str | None = None
    ) -> Briefing:
        """What is active and what is off for each side of a recorded `battle`, or of a coming one."""
        from projections.briefing import briefing

        with self._connection.history() as history:
            return briefing(history, warbands, battle, terrain)

    def at_table(self, command: Mapping[str, Any]) -> TableResult:
        """A table helper's result under the club's readings. To keep it, `record` it with a battle."""
        from keelbook.table import at_table

        with self._connection.history() as history:
            return at_table(command, history.now().campaign.readings)

    def pack(self, warbands: Sequence[str] = (), at: Point = None) -> Pack:
        """What a game night prints, for these warbands or for all that still play."""
        from projections.pack import pack

        with self._connection.history() as history:
            return pack(history, warbands, at)

    def chronicle(self, at: Point = None) -> Chronicle:
        from projections.chronicle import chronicle

        with self._connection.history() as history:
            return chronicle(Moment(history, Cutter(history, None).cut(at)))

    def digest(self, at: Point = None) -> str:
        """The last evening played up to `at`, as one chat message that ends in the checkpoint."""
        from exports.digest import digest_as_text
        from projections.digest import digest

        with self._connection.history() as history:
            return digest_as_text(digest(Moment(history, Cutter(history, None).cut(at))))

    def import_roster(
        self, content: bytes, form: Literal["csv", "xlsx"], *, dry_run: bool = False, **fields: Any
    ) -> Receipt:
        """Brings in a warband as it stands. `fields`, such as `warband` or `by`, go before the file's."""
        from commands.roster_file import read_roster

        return self.record(read_roster(content, form, fields), dry_run=dry_run)

    def audit(self) -> Audit:
        """Overrides, corrections, back-dated entries and voided rolls by author, and everyone's dice."""
        from projections.audit import audit

        with self._connection.history() as history:
            return audit(history)

    def rules(self) -> Rulebook:
        """The rules as they are applied, with the readings in force."""
        from projections.rulebook import rulebook

        with self._connection.history() as history:
            return rulebook(history.now().campaign)

    def export(
        self,
        out: str | os.PathLike[str],
        form: Literal["jsonl", "sqlite"] = "jsonl",
        at: Point = None,
        *,
        progress: Progress = iter,
    ) -> None:
        """Writes the campaign to a file, whole or not at all. Only the database can be cut `at` a point."""
        from exports.whole import export_campaign

        with self._connection.history() as history:
            export_campaign(history, Path(out), form, at, progress)

    def checkpoint(self) -> str:
        with self._connection.history() as history:
            return str(history.checkpoint())

    def verify(self, against: str | None = None) -> Verification:
        """Raises BrokenChain if a seal fails. `ok` is False if the history does not extend `against`."""
        from projections.verification import verify

        with self._connection.history() as history:
            return verify(history, against)
