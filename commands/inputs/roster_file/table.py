"""One table of officers or ships: its headings, and the lines that are read under them."""

import re
from contextlib import suppress

from attrs import Factory, define

from commands.inputs.roster_file.account import SKIP, Account
from commands.inputs.roster_file.cells import Cell, Row
from commands.inputs.roster_file.grid import MOST_COLUMNS
from commands.inputs.roster_file.headings import LISTS, Section, is_numbering, is_total, tally_named
from ledger.errors import InvalidInput
from ledger.model.vocabulary import Rank, SkillList, Term
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.warband.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

# The Russian heading for a rank also means a type.
_OF_A_SHIP: dict[Heading | None, Heading] = {
    OfficerHeading.NAME: ShipHeading.NAME,
    OfficerHeading.RANK: ShipHeading.MODEL,
}
_TERMS: dict[Heading, type[Term]] = {
    OfficerHeading.RANK: Rank,
    OfficerHeading.PRIMARY: SkillList,
    OfficerHeading.SECONDARY: SkillList,
}
_DAY = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}")
Cells = dict[Heading, list[Cell]]


@define
class Record:
    """An officer or a ship."""

    cells: Cells
    table: "Table"
    section: Section | None
    last_line: int
    beside: list[tuple[Cell, str]] = Factory(list)
    """The cells of its line that are not read, each with the text of its heading."""

    def first(self, heading: Heading) -> Cell | None:
        return self.cells[heading][0] if heading in self.cells else None

    @property
    def all(self) -> list[Cell]:
        return [cell for cells in self.cells.values() for cell in cells]


@define
class Found:
    warband: list[tuple[Heading, Cell]] = Factory(list)
    """A heading may recur, as it does in a column that is repeated on each row."""
    officers: list[Record] = Factory(list)
    ships: list[Record] = Factory(list)


def names_a(kind: type[Term], text: str) -> bool:
    with suppress(InvalidInput):
        return len(text) < 40 and bool(kind.read(text))
    return False


def runs(row: Row) -> list[Row]:
    """The stretches of a row that no empty cell breaks."""
    found: list[Row] = []
    for cell in row:
        if not found or cell.column > found[-1][-1].column + found[-1][-1].width:
            found.append([])
        found[-1].append(cell)
    return found


class Table:
    """A line is a row; or a column, if the table is `turned` and has its headings down the side."""

    def __init__(self, header: Row, account: Account, found: Found, turned: bool = False) -> None:
        self.account, self.found, self.turned, self.start = account, found, turned, header[0]
        self.header: dict[int, Cell] = {}
        self.headings: dict[int, Heading] = {}
        self.unread: dict[int, tuple[str, bool]] = {}
        self.merged: dict[int, Cell] = {}
        self.latest: dict[type, Record] = {}
        self.add_headings(header)

    def _slot(self, cell: Cell) -> int:
        return cell.row if self.turned else cell.column

    def _line(self, cell: Cell) -> int:
        return cell.column if self.turned else cell.row

    def _end(self, cell: Cell) -> int:
        return self._line(cell) + (cell.width if self.turned else cell.height) - 1

    def add_headings(self, header: Row) -> None:
        """A second row of headings takes the place of the first wherever it has one."""
        meant = {cell: self.account.heading(cell, in_table=True) for cell in header}
        for stretch in (header, *([] if self.turned else runs(header))):
            kinds = {type(meant[cell]) for cell in stretch if meant[cell] not in _OF_A_SHIP}
            if ShipHeading in kinds and not {meant[cell] for cell in stretch} & _only_of_officers():
                meant |= {cell: _OF_A_SHIP.get(meant[cell], meant[cell]) for cell in stretch}
        for cell, heading in meant.items():
            span = min(cell.height if self.turned else cell.width, MOST_COLUMNS)
            for slot in range(self._slot(cell), self._slot(cell) + span):
                self._name(slot, cell, heading)
        self.last_line = self._line(header[0])

    def _name(self, slot: int, cell: Cell, heading: Heading | None) -> None:
        self.header[slot] = cell
        self.headings.pop(slot, None)
        if heading:
            self.headings[slot] = heading
            self.account.offer(cell)
            self.account.take(cell)
            return
        if is_numbering(cell.text):
            self.unread[slot] = (_("Running numbers."), False)
        elif self.account.assigned(cell) == SKIP:
            self.account.offer(cell)
            self.unread[slot] = (_("Left out on request."), False)
        elif cell.text:
            why = _("The heading {text} is not recognised.", text=quoted(cell.text))
            self.unread[slot] = (why + self.account.offer(cell), True)
        self.account.skip([cell], *self.unread[slot])

    def reaches(self, line: Row) -> bool:
        return self._line(line[0]) == self.last_line + 1

    def has(self, heading: Heading) -> bool:
        return heading in self.headings.values()

    def read(self, line: Row, section: Section | None) -> Row | None:
        """Gives back the cells that lie under no heading, or None if the line is not one of the table."""
        for cell in line:
            self._look_above(cell)
        number = self._line(line[0])
        spanning = [cell for cell in self.merged.values() if self._end(cell) >= number]
        cells: Cells = {}
        for cell in sorted({*line, *spanning}, key=self._slot):
            if heading := self.headings.get(self._slot(cell)):
                cells.setdefault(heading, []).append(self._with_tally(cell, heading))
        next_to = number == self.last_line + 1
        claimed = [self._claim(kind, cells, number, section) for kind in (OfficerHeading, ShipHeading)]
        of_warband = [(key, cell) for key in cells if isinstance(key, WarbandHeading) for cell in cells[key]]
        only_warband = all(isinstance(each, WarbandHeading) for each in self.headings.values())
        first_line = self.last_line <= self._line(max(self.header.values(), key=self._line))
        only_hold = next_to and set(cells) == {WarbandHeading.HOLD}
        if not (any(claimed) or only_hold or (only_warband and first_line and of_warband)):
            return None
        if claimed[0]:
            self.latest[OfficerHeading].beside += [
                (cell, self.header.get(self._slot(cell), cell).text)
                for cell in line
                if self._slot(cell) not in self.headings
            ]
        self.found.warband += of_warband
        self.last_line = number
        self.merged |= {self._slot(cell): cell for cell in line if self._end(cell) > number}
        for cell in line:
            if self._slot(cell) in self.unread and self._slot(cell) not in self.headings:
                self.account.skip([cell], *self.unread[self._slot(cell)])
        return [cell for cell in line if self._slot(cell) not in self.header]

    def _with_tally(self, cell: Cell, heading: Heading) -> Cell:
        if heading is not OfficerHeading.TALLIES:
            return cell
        return cell._replace(tally=tally_named(self.header[self._slot(cell)].text))

    def blank_heading(self, cell: Cell) -> Cell:
        """The empty cell where the heading of this one would stand."""
        row, column = (cell.row, self.start.column) if self.turned else (self.start.row, cell.column)
        return Cell(row, column, "", page=cell.page)

    def _look_above(self, cell: Cell) -> None:
        """A column with no heading may have been assigned one."""
        if self._slot(cell) not in self.header and self.account.assigned(blank := self.blank_heading(cell)):
            self._name(self._slot(cell), blank, self.account.heading(blank))

    def _claim(self, kind: type, line: Cells, number: int, section: Section | None) -> bool:
        cells: Cells = {heading: list(each) for heading, each in line.items() if isinstance(heading, kind)}
        own = {key: [cell for cell in each if self._line(cell) == number] for key, each in cells.items()}
        fresh: Cells = {key: each for key, each in own.items() if each}
        name = OfficerHeading.NAME if kind is OfficerHeading else ShipHeading.NAME
        latest = self.latest.get(kind)
        if not fresh:
            return False
        if latest and name not in fresh and (name in cells or self._runs_on(latest, fresh, number)):
            for heading, each in fresh.items():
                latest.cells.setdefault(heading, []).extend(each)
                if name not in cells:
                    self.account.remark(each[0], _("It has no name beside it, and joins the one before."))
            latest.last_line = number
            return True
        next_to = number == self.last_line + 1
        if not (_is_officer(cells, next_to) if kind is OfficerHeading else _is_ship(cells, next_to)):
            return False
        self.latest[kind] = Record(cells, self, section, number)
        (self.found.officers if kind is OfficerHeading else self.found.ships).append(self.latest[kind])
        return True

    @staticmethod
    def _runs_on(latest: Record, cells: Cells, number: int) -> bool:
        texts = [cell.text for each in cells.values() for cell in each]
        figures = any(text.isdigit() or is_total(text) or _DAY.search(text[:200]) for text in texts)
        return number == latest.last_line + 1 and cells.keys() <= set(LISTS) and not figures


def _only_of_officers() -> set[Heading]:
    return {each for each in OfficerHeading if each not in (*_OF_A_SHIP, OfficerHeading.NOTE)}


def _is_officer(cells: Cells, next_to: bool) -> bool:
    """A rank or a skill list gives him away. So does a well filled line, in which both are mistyped."""
    if any(names_a(kind, cells[heading][0].text) for heading, kind in _TERMS.items() if heading in cells):
        return True
    texts = [each[0].text for each in cells.values()]
    footer = any(is_total(text) or _DAY.search(text[:200]) for text in texts[:3])
    counted = OfficerHeading.RANK in cells and cells[OfficerHeading.RANK][0].text.isdigit()
    return next_to and not counted and OfficerHeading.NAME in cells and len(cells) > 2 and not footer


def _is_ship(cells: Cells, next_to: bool) -> bool:
    name, model, guns = (
        cells[heading][0].text[:200] if heading in cells else ""
        for heading in (ShipHeading.NAME, ShipHeading.MODEL, ShipHeading.GUNS)
    )
    if name and model and guns.isdigit() and not (is_total(name) and model.isdigit()):
        return True
    footer = is_total(name) or is_total(model) or _DAY.search(f"{name} {model}")
    return next_to and bool(name or model) and len(cells) > 1 and not footer
