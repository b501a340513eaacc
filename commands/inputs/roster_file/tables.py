"""Walking down a page: which rows are titles, headings, lines of a table or loose labels."""

from itertools import groupby, islice

from commands.inputs.roster_file.account import Account
from commands.inputs.roster_file.cells import Cell, Page, Row
from commands.inputs.roster_file.headings import Section, is_item_and_count, is_total, section_of
from commands.inputs.roster_file.labels import Labels
from commands.inputs.roster_file.table import Found, Table, names_a, runs
from ledger.model.vocabulary import Rank
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.warband.roster_columns import OfficerHeading, ShipHeading, WarbandHeading

_NAMES = (OfficerHeading.NAME, ShipHeading.NAME)
_OURS = {*_NAMES, OfficerHeading.RANK, ShipHeading.MODEL, WarbandHeading.WARBAND, WarbandHeading.NATION}
_OPEN_A_BLOCK = {*WarbandHeading, OfficerHeading.CAPTAIN, OfficerHeading.NOTE} - {WarbandHeading.TURN}
_MOST_HEADINGS = 100
"""Down the side of a turned table."""


class Walk:
    def __init__(self, page: Page, account: Account, found: Found) -> None:
        self.page, self.account, self.found = page, account, found
        self.labels = Labels(account, found.warband, page.name)
        self.table: Table | None = None
        self.section = section_of(page.name)
        self.title: Cell | None = None
        """A lone cell since the last officer, which may say something of the next."""
        self.section_used = False
        self.foreign_until = -1
        """The last row so far of a table about something else."""

    def read(self) -> None:
        at = 0
        while at < len(self.page.rows):
            officers, ships = len(self.found.officers), len(self.found.ships)
            if turned := self._turned(at):
                self._read_turned(turned)
            else:
                self._read_row(at)
            if len(self.found.officers) > officers:
                self._check_company(officers)
            if len(self.found.ships) > ships:
                self._check_fleet(ships)
            at += len(turned) or 1
        self.labels.finish()

    def _read_row(self, at: int) -> None:
        row = self.page.rows[at]
        pairs = [cell for run in runs(row) if self._is_pair(run) for cell in run]
        rest = [cell for cell in row if cell not in pairs]
        if section := self._section(at):
            self.section, self.section_used, self.title = section, False, None
            self.account.take(row[0])
        elif self._is_foreign(at):
            self._pass_foreign(row)
        elif self.table and self._is_second_header(rest, self.table):
            self.table.add_headings(rest)
            self.labels.read(pairs)
        elif self._is_header(rest, at):
            self._begin(Table(rest, self.account, self.found))
            self.labels.read(pairs)
        elif not self.table or self._is_label(row) or (left := self.table.read(row, self.section)) is None:
            self.title = row[0] if len(row) == 1 and not is_total(row[0].text) else self.title
            self.section_used = True
            self.labels.read(row)
        else:
            self._read_beside(left, self.table)

    def _section(self, at: int) -> Section | None:
        """Before the first officer, "Prisoners" or "Dead" is more often a label with nothing beside it."""
        rows = self.page.rows
        section = section_of(rows[at][0].text) if len(rows[at]) == 1 else None
        if section in (None, Section.SERVING) or self.found.officers or self.table:
            return section
        number = rows[at][0].row
        apart = at == 0 or rows[at - 1][0].row < number - 1
        heads = at + 1 < len(rows) and rows[at + 1][0].row == number + 1
        return section if apart and heads and not self._is_label(rows[at + 1]) else None

    def _is_foreign(self, at: int) -> bool:
        """A log of games or a price list has words such as Gold, with figures that are not ours."""
        row, below = self.page.rows[at], next(iter(self.page.rows[at + 1 : at + 2]), [])
        headings = [self.account.heading(cell, in_table=True) for cell in row]
        if any(Rank.named(cell.text[:80]) for cell in (*row, *below)) or self.account.assigned(row[0]):
            return False
        if row[0].row == self.foreign_until + 1:
            return not (set(headings) & _OURS and self._is_header(row, at))
        if len(row) < 2 or set(headings) & _OURS or any(cell.text.isdigit() for cell in row):
            return False
        if headings[0] in _OPEN_A_BLOCK or ":" in row[0].text or (self.table and self.table.reaches(row)):
            return False
        figures = {cell.column for cell in below if cell.row == row[0].row + 1 and cell.text.isdigit()}
        known = [cell.column for cell, heading in zip(row, headings, strict=True) if heading]
        return bool(figures & set(known) or (figures and isinstance(headings[0], OfficerHeading)))

    def _pass_foreign(self, row: Row) -> None:
        if row[0].row != self.foreign_until + 1:
            for cell in row:
                self.account.offer(cell)
        self.foreign_until, self.section_used = row[0].row, True
        self.account.skip(row, _("This table names no officers or ships."))

    def _read_beside(self, cells: Row, table: Table) -> None:
        for run in runs(cells):
            if len(run) == 1 and not table.turned and ":" not in run[0].text:
                self.account.offer(table.blank_heading(run[0]))
        self.labels.read(cells)

    def _begin(self, table: Table) -> None:
        self.table = table
        if self.section_used and not table.turned:  # A title covers one table.
            self.section, self.section_used = section_of(self.page.name), False

    def _check_company(self, earlier: int) -> None:
        """A second group of officers may be a plan, an old copy or the dead under an unknown title."""
        record, title = self.found.officers[earlier], self.title
        self.title, self.section_used = None, True
        if not earlier or self.section not in (None, Section.SERVING):
            return
        before = self.found.officers[earlier - 1].table
        moved = before.start.page != record.table.start.page
        if title or (moved and not self.section):
            self.account.remark(
                record.all[0],
                _(
                    "The officers from here on stand apart, under {title}. They are read as members too.",
                    title=quoted(title.text if title else self.page.name),
                ),
            )

    def _check_fleet(self, earlier: int) -> None:
        title, self.title, self.section_used = self.title, None, True
        if self.section not in (None, Section.SERVING):
            for ship in self.found.ships[earlier:]:
                self.account.skip(ship.all, _("A ship that is listed among the lost."))
            del self.found.ships[earlier:]
        elif title:
            said = _(
                "It stands under {title}, and is read as a ship of the warband.", title=quoted(title.text)
            )
            self.account.remark(self.found.ships[earlier].all[0], said)

    def _is_pair(self, run: Row) -> bool:
        """A label with its value, which may stand beside a table."""
        if len(run) != 2 or self.account.heading(run[1]):
            return False
        return isinstance(self.account.heading(run[0]), WarbandHeading)

    def _is_label(self, row: Row) -> bool:
        heading = self.account.heading(row[0])
        if self.table and self.table.has(ShipHeading.NAME) and len(row) > 2 and row[2].text.isdigit():
            return False  # A ship may be named like a label.
        named = isinstance(heading, WarbandHeading) or (heading is OfficerHeading.CAPTAIN and len(row) == 2)
        return named and not any(names_a(Rank, cell.text) for cell in row[1:])

    def _is_header(self, row: Row, at: int) -> bool:
        """An officer or a ship may be named like a heading, but a rank or a number gives such a row away."""
        headings = [self.account.heading(cell, in_table=True) for cell in row]
        known = set(headings) - {None}
        if len(row) < 2 or is_item_and_count(row[0].text, row[1].text):
            return False
        if len(known) <= 4 and any(Rank.named(cell.text[:80]) or cell.text.isdigit() for cell in row):
            return False
        of_tables = {each for each in known if not isinstance(each, WarbandHeading)}
        if len(row) == 2:
            return len(known) == 2 and headings[0] in of_tables
        if 2 * len(known) > len(row) and not (len(row) == 3 and headings[1] is None and not of_tables):
            return True
        if of_tables - {OfficerHeading.NOTE, OfficerHeading.CAPTAIN, *_NAMES} and len(of_tables) > 1:
            return True
        below = self.page.rows[at + 1] if at + 1 < len(self.page.rows) else []
        no_officers = not (self.table and self.table.has(OfficerHeading.RANK))
        return no_officers and len(row) > 3 and any(Rank.named(cell.text[:80]) for cell in below)

    def _is_second_header(self, row: Row, table: Table) -> bool:
        """Under a heading such as "Profile", which spans several columns."""
        if not row or table.turned or table.latest or row[0].row != table.start.row + 1:
            return False
        headings = {self.account.heading(cell, in_table=True) for cell in row} - {None}
        plain = not any(Rank.named(cell.text[:80]) or cell.text.isdigit() for cell in row)
        named = any(table.headings.get(cell.column) in _NAMES for cell in row)
        return len(headings) > 1 and plain and not named and not headings & set(_NAMES)

    def _turned(self, at: int) -> list[Row]:
        """The rows of a table with its headings down the side, or of one man's card, if it starts here."""
        first = self._with_corner(at)
        if len(first) < 2 or self.account.heading(first[0]) not in _NAMES:
            return []
        if len({self.account.heading(cell, in_table=True) for cell in first} - {None}) > 1:
            return []
        rows, headings = [first], set()
        for row in islice(self.page.rows, at + 1, at + _MOST_HEADINGS):
            heading = self.account.heading(row[0], in_table=True)
            apart = not heading and row[0].row > rows[-1][0].row + 1
            ends = heading in _NAMES or isinstance(heading, WarbandHeading) or section_of(row[0].text)
            if ends or apart or row[0].column < first[0].column:
                break
            rows.append(row)
            headings.add(heading)
        telling = {OfficerHeading.RANK, OfficerHeading.PRIMARY, ShipHeading.MODEL, ShipHeading.GUNS}
        return rows if headings & telling else []

    def _with_corner(self, at: int) -> Row:
        """The cell beside the names and above the other headings is often left empty."""
        row, below = self.page.rows[at], next(iter(self.page.rows[at + 1 : at + 2]), [])
        if len(below) < 2 or below[0].column >= row[0].column or self.account.heading(row[0]):
            return row
        if self.account.heading(below[0]) is not OfficerHeading.RANK or not names_a(Rank, below[1].text):
            return row
        return [Cell(row[0].row, below[0].column, OfficerHeading.NAME.label, page=row[0].page), *row]

    def _read_turned(self, rows: list[Row]) -> None:
        side = rows[0][0].column
        header = [row[0] for row in rows if row[0].column == side]
        self._begin(table := Table(header, self.account, self.found, turned=True))
        body = sorted((cell for row in rows for cell in row if cell.column > side), key=_column)
        for _number, cells in groupby(body, _column):
            line = list(cells)
            if line[0].text == header[0].text:  # The labels of the next card.
                table = Table(line, self.account, self.found, turned=True)
            elif table.read(line, self.section) is None and is_total(line[0].text):
                self.account.skip(line, _("A total."), doubtful=False)
        self.table = None


def _column(cell: Cell) -> int:
    return cell.column
