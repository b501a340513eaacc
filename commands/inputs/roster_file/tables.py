"""Finding the warband's labelled values and the tables of officers and ships among a page's cells."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from attrs import Factory, define

from commands.inputs.roster_file.cells import Cell
from commands.inputs.roster_file.grid import Page
from commands.inputs.roster_file.headings import heading_of, read_heading
from ledger.model.vocabulary import Rank
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.warband.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

Record = dict[Heading, Cell]
Columns = dict[int, Heading]
_TABLE_TITLES = {"officers", "ships", "офицеры", "корабли"}
_NUMBER_HEADINGS = {"№", "#", "n", "no", "no.", "nr", "№ п/п"}
_LABEL_AND_VALUE = re.compile(r"([^:]{1,80}?)(?::\s*(.+)| (-?\d+))", re.DOTALL)
# The Russian heading for a rank also means a type.
_OF_A_SHIP: dict[Heading, Heading] = {
    OfficerHeading.NAME: ShipHeading.NAME,
    OfficerHeading.RANK: ShipHeading.MODEL,
}
_IN_A_BLOCK: dict[Heading | None, Heading] = {
    **{heading: heading for heading in WarbandHeading},
    OfficerHeading.NAME: WarbandHeading.WARBAND,
    OfficerHeading.NOTE: WarbandHeading.NOTE,
    OfficerHeading.CAPTAIN: OfficerHeading.CAPTAIN,
}


@define
class Tables:
    warband: list[tuple[Heading, Cell]] = Factory(list)
    """A heading may recur, as it does in a column that is repeated on each row."""
    officers: list[Record] = Factory(list)
    ships: list[Record] = Factory(list)


def read_tables(pages: Iterable[Page]) -> Tables:
    tables = Tables()
    for page in pages:
        if any(heading_of(cell.text) for row in page for cell in row):
            _read_page(page, tables)
    return tables


def _read_page(page: Page, tables: Tables) -> None:
    columns: Columns = {}
    under_a_label = False
    for row in _unnumbered(page):
        label = heading_of(row[0].text)
        if len(row) == 1 and fold(row[0].text).rstrip(":") in _TABLE_TITLES:
            continue
        if _is_header(row):
            columns = _columns(row)
        elif columns and not (len(row) <= 2 and isinstance(label, WarbandHeading)):
            _read_record(row, columns, tables)
        elif len(row) == 1:
            _read_lone(row[0], tables, under_a_label)
        elif label or tables.warband or _mistyped(row[0].text) or _is_figure(row[1]) or _names_a_rank(row):
            tables.warband += _labelled(row)
        under_a_label = len(row) == 1 and isinstance(label, WarbandHeading)


def _is_figure(cell: Cell) -> bool:
    """A year may belong to a title."""
    return cell.text.isdigit() and not re.fullmatch(r"20\d\d", cell.text)


def _mistyped(text: str) -> bool:
    labels = {fold(word) for heading in WarbandHeading for word in (heading.value, heading.label)}
    return bool(get_close_matches(fold(text[:80]), labels, cutoff=0.7))


def _unnumbered(page: Page) -> Iterator[list[Cell]]:
    """Without the running numbers that people put in a table's first column."""
    column = None
    for row in page:
        if len(row) > 2 and fold(row[0].text) in _NUMBER_HEADINGS:
            column, row = row[0].column, row[1:]
        elif row[0].column == column and row[0].text.rstrip(".").isdigit():
            row = row[1:]
        if row:
            yield row


def _names_a_rank(row: list[Cell]) -> bool:
    return any(Rank.named(cell.text[:80]) for cell in row)


def _is_header(row: list[Cell]) -> bool:
    """An officer or a ship may be named like a heading, but a rank or a number gives such a row away."""
    known = sum(heading_of(cell.text) is not None for cell in row)
    if len(row) <= 2:
        return (
            known == 2
            and not isinstance(heading_of(row[0].text), WarbandHeading)
            and row[0].text != row[1].text
        )
    if 2 * known <= len(row):
        return False
    return known > 4 or not (_names_a_rank(row) or any(cell.text.isdigit() for cell in row))


def _columns(row: list[Cell]) -> Columns:
    headings = [cell.read(read_heading) for cell in row]
    kinds = {type(heading) for heading in headings if heading not in _OF_A_SHIP}
    if ShipHeading in kinds and OfficerHeading not in kinds:
        headings = [_OF_A_SHIP.get(heading, heading) for heading in headings]
    columns: Columns = {}
    first: Record = {}
    for cell, heading in zip(row, headings, strict=True):
        if heading in first:
            raise cell.wrong(
                _("{text} is already in {cell}.", text=quoted(cell.text), cell=first[heading].address)
            )
        columns[cell.column], first[heading] = heading, cell
    return columns


def _read_record(row: list[Cell], columns: Columns, tables: Tables) -> None:
    for cell in row:
        if cell.column not in columns:
            raise cell.wrong(_("{text} has no heading.", text=quoted(cell.text)))
    cells = [(columns[cell.column], cell) for cell in row]
    tables.warband += [(heading, cell) for heading, cell in cells if isinstance(heading, WarbandHeading)]
    for kind, records in ((OfficerHeading, tables.officers), (ShipHeading, tables.ships)):
        record: Record = {heading: cell for heading, cell in cells if isinstance(heading, kind)}
        if record:
            records.append(record)


def _read_lone(cell: Cell, tables: Tables, under_a_label: bool) -> None:
    """It is passed over as a title, unless it reads like "Gold: 120", "Sailors 6" or a stray value."""
    pair = _LABEL_AND_VALUE.fullmatch(cell.text)
    label, value = (pair[1], pair[2] or pair[3]) if pair else (cell.text, "")
    heading = heading_of(label)
    if value and (isinstance(heading, WarbandHeading) or heading is OfficerHeading.CAPTAIN):
        tables.warband.append((heading, cell._replace(text=value)))
    elif value and _mistyped(label):
        cell._replace(text=label).read(read_heading)
    elif under_a_label and not heading:
        raise cell.wrong(_("{text} has no heading. Put a value beside its label.", text=quoted(cell.text)))


def _labelled(row: list[Cell]) -> list[tuple[Heading, Cell]]:
    """A label's value is the next filled cell, unless that is another label beyond an empty one."""
    pairs, cells = [], deque(row)
    while cells:
        label = cells.popleft()
        if not cells and not heading_of(label.text):
            raise label.wrong(_("{text} has no heading.", text=quoted(label.text)))
        if not cells or (cells[0].column > label.column + 1 and heading_of(cells[0].text) in _IN_A_BLOCK):
            label.read(read_heading)
            continue
        if not (heading := _IN_A_BLOCK.get(label.read(read_heading))):
            raise label.wrong(_("{text} belongs in a table's row of headings.", text=quoted(label.text)))
        pairs.append((heading, cells.popleft()))
    return pairs
