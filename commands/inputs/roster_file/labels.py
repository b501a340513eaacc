"""The warband's own values, which stand beside or under their labels outside any table."""

import re
from collections import deque

from commands.inputs.roster_file.account import SKIP, Account
from commands.inputs.roster_file.cells import Cell, Row
from commands.inputs.roster_file.headings import heading_of, is_item_and_count, is_total, tally_named
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.warband.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

_LABEL_AND_VALUE = re.compile(r"([^:=]{1,80}?)(?:\s*[:=]\s*(.+)| [-–—] (.+)| (-?\d+))", re.DOTALL)
_IN_A_BLOCK: dict[Heading | None, Heading] = {
    **{heading: heading for heading in WarbandHeading},
    OfficerHeading.NAME: WarbandHeading.WARBAND,
    OfficerHeading.NOTE: WarbandHeading.NOTE,
    OfficerHeading.CAPTAIN: OfficerHeading.CAPTAIN,
}
_FIGURES = (WarbandHeading.GOLD, WarbandHeading.LUCK, WarbandHeading.SAILORS)
_NEEDED = (WarbandHeading.WARBAND, WarbandHeading.NATION)


class Labels:
    """Reads the loose rows of one page, in order."""

    def __init__(self, account: Account, values: list[tuple[Heading, Cell]], title: str) -> None:
        self.account, self.values = account, values
        self.above: dict[int, tuple[Heading, Cell]] = {}
        """By column, a label that takes what lies under it, with the lowest cell so far."""
        self.hold_page = heading_of(title) is WarbandHeading.HOLD
        self.last_unread = -1
        self.value_columns: dict[int, set[int]] = {}
        """By the column of a label, those in which the values of such labels have stood."""
        self.remark_columns: set[int] = set()
        """Those with a cell that stands past a label's value, and is not read."""
        self.beside_the_hold: list[Cell] = []

    def read(self, row: Row) -> None:
        cells, known = deque(row), len(self.values)
        unread = []
        while cells:
            cell = cells.popleft()
            if not (self._under_a_label(cell, cells) or self._labelled(cell, cells) or self._paired(cell)):
                unread.append(cell)
                self.remark_columns |= {cell.column} if len(self.values) > known else set()
        self._pass_over(unread)

    def finish(self) -> None:
        """Only the whole page shows whether a cell beside the hold lies in a column of remarks."""
        for cell in self.beside_the_hold:
            if cell.column in self.remark_columns:
                self.values.remove((WarbandHeading.HOLD, cell))
                self.account.skip([cell], _("It stands in a column of remarks."))
            else:
                self.account.remark(cell, _("It stands beside the hold, and is read as an item."))

    def _labelled(self, label: Cell, rest: deque[Cell]) -> bool:
        """A label's value is the next filled cell, unless that is another label beyond an empty one."""
        if rest and self.hold_page and is_item_and_count(label.text, rest[0].text):
            self.above[label.column] = (WarbandHeading.HOLD, label)
            self.account.take(label)
            self.account.take(rest.popleft())
            return True
        heading = _IN_A_BLOCK.get(self.account.heading(label))
        if not heading or (self.account.assigned(label) and not rest and _split(label)):
            return False
        if heading_of(label.text) is OfficerHeading.NAME and self._has_a_name():
            return False
        self.account.offer(label)
        self.account.take(label)
        beyond = rest and rest[0].column > label.column + label.width
        if not rest or (beyond and not self._may_be_a_value(heading, label, rest[0])):
            self.above[label.column] = (heading, label)
            return True
        self._add(heading, label.text, value := rest.popleft())
        columns = self.value_columns.setdefault(label.column, set())
        if heading is WarbandHeading.HOLD and beyond and not columns:
            self.beside_the_hold.append(value)
        else:
            columns.add(value.column)
        while heading is WarbandHeading.HOLD and rest and self._continues(value, rest[0]):
            self._add(heading, label.text, value := rest.popleft())
            self.beside_the_hold.append(value)
        return True

    def _has_a_name(self) -> bool:
        """After that, "Name" heads some other list."""
        return any(heading is WarbandHeading.WARBAND for heading, _cell in self.values)

    def _may_be_a_value(self, heading: Heading, label: Cell, cell: Cell) -> bool:
        if heading in _FIGURES:
            return any(letter.isdigit() for letter in cell.text) and not _split(cell)
        if heading not in _NEEDED and cell.column > max(
            self.value_columns.get(label.column) or [cell.column]
        ):
            return False  # The label has nothing where the others have their values.
        return not (self.account.heading(cell) in _IN_A_BLOCK or _split(cell))

    def _continues(self, item: Cell, cell: Cell) -> bool:
        if cell.text.isdigit():  # A count or a price, so the item beside it needs a look.
            self.account.remark(cell, _("This number is not read. Write a count as in Pistol x2."))
            return False
        return cell.column == item.column + item.width and not (self.account.heading(cell) or _split(cell))

    def _paired(self, cell: Cell) -> bool:
        """A label and its value in one cell, as in "Gold: 120" or "Sailors 6"."""
        if not (pair := _split(cell)):
            return False
        label = cell._replace(text=pair[0])
        if not (heading := _IN_A_BLOCK.get(self.account.heading(label))):
            return False
        self.account.offer(label)
        self._add(heading, label.text, cell._replace(text=pair[1]))
        return True

    def _under_a_label(self, cell: Cell, rest: deque[Cell]) -> bool:
        heading, above = self.above.pop(cell.column, (None, cell))
        if not heading or cell.row != above.row + above.height or is_total(cell.text):
            return False
        beside = rest[0] if rest and rest[0].column == cell.column + cell.width else None
        if heading is WarbandHeading.HOLD and beside and is_item_and_count(cell.text, beside.text):
            self.account.take(cell)
            self.account.take(rest.popleft())
        elif self.account.heading(cell) or ":" in cell.text:
            return False
        elif heading is WarbandHeading.HOLD:
            self.account.remark(cell, _("It stands under the label of the hold, and is read as an item."))
            if beside and beside.text.isdigit() and not (cell.struck or beside.struck):
                self.account.take(rest.popleft(), heading)
                cell = cell._replace(text=f"{cell.text} x{beside.text}")
            self.values.append((heading, cell))
        elif heading in _FIGURES and cell.text.isdigit() and not beside:
            self.values.append((heading, cell))
            return True
        else:
            return False
        self.above[cell.column] = (heading, cell)
        return True

    def _add(self, heading: Heading, label: str, value: Cell) -> None:
        # Either word may mean the warband or its sailors.
        if fold(label).rstrip(": ") in ("crew", "команда"):
            heading = WarbandHeading.SAILORS if value.text[0].isdigit() else WarbandHeading.WARBAND
        if heading is WarbandHeading.TALLIES:
            value = value._replace(tally=tally_named(label))
        self.values.append((heading, value))

    def _pass_over(self, cells: Row) -> None:
        """Whatever may be a label or a row of headings can still be assigned by hand."""
        if not cells:
            return
        first, hint = cells[0], ""
        if is_total(first.text):
            self.account.skip(cells, _("A total."), doubtful=False)
            return
        if len(cells) > 2 and first.row != self.last_unread + 1:
            for cell in cells:
                self.account.offer(cell)
        elif len(cells) == 2 or self.account.assigned(first):
            hint = self.account.offer(first)
        elif len(cells) == 1 and (pair := _split(first)):
            hint = self.account.offer(first._replace(text=pair[0]))
        if len(cells) > 2:
            self.last_unread = first.row
        if self.account.assigned(first) == SKIP:
            self.account.skip(cells, _("Left out on request."), doubtful=False)
        if heading_of((_split(first) or [first.text])[0]) is ShipHeading.NAME:
            self.account.skip(cells, _("A ship is read from a table with the headings Ship and Model."))
        self.account.skip(cells, _("No heading says what this is.") + hint)


def _split(cell: Cell) -> tuple[str, str] | None:
    pair = None if cell.fault else _LABEL_AND_VALUE.fullmatch(cell.text)
    return (pair[1], pair[2] or pair[3] or pair[4]) if pair else None
