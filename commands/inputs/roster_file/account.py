"""The account of a roster's cells. It starts from all of them, so one that nothing claims is still listed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from commands.inputs.roster_file.cells import Cell, Page
from commands.inputs.roster_file.headings import KINDS, column_heading_of, heading_of, hint_for
from commands.inputs.roster_file.report import MOST_TOLD, RosterCell, RosterColumn, RosterReport
from ledger.errors import InvalidInput
from ledger.model.league import Counted
from ledger.model.vocabulary import not_one_of
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.league.tallies import tally_kinds
from projections.warband.roster_columns import Heading, OfficerHeading, WarbandHeading

T = TypeVar("T")
Place = tuple[str, int, int]
SKIP = "skip"
"""In place of a heading, it has a column passed over."""


class Account:
    def __init__(self, pages: Sequence[Page], columns: Mapping[str, str], book: Mapping[str, Any]) -> None:
        self.pages = pages
        self._tallies = {fold(name): kind.of for name, kind in tally_kinds(book).items()}
        self._assigned = {fold(key).rstrip(":"): _meant(value) for key, value in columns.items()}
        self._unused = {fold(key).rstrip(":"): key for key in columns}
        self._read: dict[Place, tuple[str, str | None]] = {}
        self._passed: dict[Place, tuple[str, bool]] = {}
        self._columns: dict[Place, RosterColumn] = {}
        self._remarks: dict[str, None] = {}
        self._problems: dict[str, None] = {}

    def assigned(self, cell: Cell) -> str | None:
        if not self._assigned:
            return None
        keys = (fold(cell.key), fold(cell.text[:200]).rstrip(":"))
        return next((self._assigned[key] for key in keys if key in self._assigned), None)

    def heading(self, cell: Cell, in_table: bool = False) -> Heading | None:
        if meant := self.assigned(cell):
            return None if meant == SKIP else heading_of(meant)
        return (column_heading_of if in_table else heading_of)(cell.text) or self._tally(cell, in_table)

    def _tally(self, cell: Cell, in_table: bool) -> Heading | None:
        """A tally of the club's book may head a column of the officers, or be a label of the warband."""
        of = self._tallies.get(fold(cell.text[:200]).rstrip(":")) if self._tallies else None
        if in_table:
            return OfficerHeading.TALLIES if of is Counted.OFFICER else None
        return WarbandHeading.TALLIES if of is Counted.WARBAND else None

    def offer(self, cell: Cell) -> str:
        """Notes that it stands where a heading would. Gives a hint at what it may have been meant as."""
        for key in (fold(cell.key), fold(cell.text[:200]).rstrip(":")):
            self._unused.pop(key, None)
        if len(self._columns) >= MOST_TOLD:
            return ""
        known = column_heading_of(cell.text) or self._tally(cell, True) or self._tally(cell, False)
        self._columns[cell.place] = RosterColumn(
            cell.key, cell.text, known and known.value, self.assigned(cell)
        )
        return "" if known else hint_for(cell.text)

    def unrecognised(self) -> list[RosterColumn]:
        return [each for each in self._columns.values() if not (each.recognised or each.assigned)]

    def take(self, cell: Cell, heading: Heading | None = None, owner: str | None = None) -> None:
        """Without a heading, the cell is one itself."""
        self._read[cell.place] = (heading.label if heading else "", owner)

    def skip(self, cells: Iterable[Cell], why: str, doubtful: bool = True) -> None:
        for cell in cells:
            self._passed.setdefault(cell.place, (why, doubtful))

    def remark(self, cell: Cell | None, message: str) -> None:
        self._remarks[_at(cell, message)] = None

    def problem(self, cell: Cell | None, message: str) -> None:
        self._problems[_at(cell, message)] = None
        if cell:
            self.skip([cell], _("It cannot be read."), doubtful=False)

    def attempt(self, cell: Cell, reader: Callable[[str], T]) -> T | None:
        """None if there is a problem, which is noted so that reading can go on."""
        try:
            if cell.fault:
                raise InvalidInput(_(cell.fault))
            return reader(cell.text)
        except InvalidInput as error:
            self.problem(cell, error.plain)
            return None

    def report(self) -> RosterReport:
        read, passed = [], []
        stray = (_("No heading says what this is."), True)
        for page in self.pages:
            for cell in (cell for row in page.rows for cell in row):
                named = (page.name, cell.coordinate, cell.text)
                if cell.place in self._read:
                    read.append(RosterCell(*named, *self._read[cell.place]))
                else:
                    why, doubtful = self._passed.get(cell.place, stray)
                    passed.append(RosterCell(*named, why, doubtful=doubtful))
            passed += [
                RosterCell(page.name, cell.coordinate, cell.text, _(why), doubtful=True)
                for cell, why in page.asides
            ]
        unused = [_("The file has no heading {text}.", text=quoted(key)) for key in self._unused.values()]
        return RosterReport(
            tuple(page.name for page in self.pages if page.name),
            tuple(read),
            tuple(passed),
            tuple(self._remarks),
            (*unused, *self._problems),
            tuple(self._columns.values()),
        )


def _at(cell: Cell | None, message: str) -> str:
    return _("Cell {cell}: {message}", cell=cell.address, message=message) if cell else message


def _meant(typed: str) -> str:
    if fold(typed) in (SKIP, "-", "пропустить"):
        return SKIP
    if heading := heading_of(typed):
        return heading.value
    raise not_one_of(typed, [*(heading.value for kind in KINDS for heading in kind), SKIP], hint_for(typed))
