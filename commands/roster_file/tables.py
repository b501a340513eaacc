"""Finding the warband's labelled values and the tables of officers and ships among a page's cells."""

from collections import deque
from collections.abc import Iterable

from attrs import Factory, define

from commands.roster_file.cells import Cell
from commands.roster_file.grid import Page
from commands.roster_file.headings import heading_of, read_heading
from ledger.language import _
from ledger.spelling import fold, quoted
from ledger.vocabulary import Rank
from projections.roster_columns import Heading, OfficerHeading, ShipHeading, WarbandHeading

Record = dict[Heading, Cell]
Columns = dict[int, Heading]
_TABLE_TITLES = {"officers", "ships", "офицеры", "корабли"}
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
    for row in page:
        label = heading_of(row[0].text)
        if len(row) == 1 and fold(row[0].text).rstrip(":") in _TABLE_TITLES:
            continue
        if _is_header(row):
            columns = _columns(row)
        elif columns and not (len(row) <= 2 and isinstance(label, WarbandHeading)):
            _read_record(row, columns, tables)
        elif len(row) == 1:
            _read_title(row[0], tables)
        elif label or tables.warband or row[1].text.isdigit() or _names_a_rank(row):
            tables.warband += _labelled(row)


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


def _read_title(cell: Cell, tables: Tables) -> None:
    """A lone cell is passed over, unless it reads like "Gold: 120"."""
    label, _colon, value = cell.text.partition(":")
    if isinstance(heading := heading_of(label), WarbandHeading) and value.strip():
        tables.warband.append((heading, cell._replace(text=value.strip())))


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
