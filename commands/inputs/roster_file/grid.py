"""A CSV file or a workbook as pages of filled cells, within the limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from commands.inputs.roster_file.cells import Cell
from commands.inputs.roster_file.headings import heading_of
from commands.inputs.text_file import as_text
from ledger.errors import InvalidInput
from ledger.model.vocabulary import not_one_of
from ledger.text.language import N_, _
from projections.warband.roster_columns import unguarded

LARGEST_ROSTER = 5_000_000
LARGEST_UNPACKED = 10_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 100
MOST_CELLS = 2_000_000
"""Empty ones included: formatting alone can stretch a page to its last row."""

Page = list[list[Cell]]
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_FAULTS = {
    "f": N_("It holds a formula. Type the value itself."),
    "d": N_("The spreadsheet has made a date of it. Format the cell as text and type it again."),
    "e": N_("It holds a spreadsheet's error. Type the value itself."),
}


def read_pages(content: bytes, form: str) -> list[Page]:
    if form not in ("csv", "xlsx"):
        raise not_one_of(form, ("csv", "xlsx"))
    if len(content) > LARGEST_ROSTER:
        raise InvalidInput(_("A roster file may take up to {limit} MB.", limit=LARGEST_ROSTER // 10**6))
    return _workbook(content) if form == "xlsx" else [_page(_csv_rows(as_text(content)))]


def _page(rows: Iterable[list[Cell]]) -> Page:
    page = []
    for row in filter(None, rows):
        if row[-1].row > MOST_ROWS or row[-1].column > MOST_COLUMNS:
            raise _too_large()
        page.append(row)
    return page


def _too_large() -> InvalidInput:
    return InvalidInput(
        _("A roster may take up to {rows} rows and {columns} columns.", rows=MOST_ROWS, columns=MOST_COLUMNS)
    )


def _csv_rows(text: str) -> Iterator[list[Cell]]:
    if named := _SEPARATOR_LINE.match(text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(",;\t|", key=lambda each: _headings_found(text[:100_000], each))
    number = 0
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            if any(row[MOST_COLUMNS:]):
                raise _too_large()
            texts = enumerate(map(str.strip, row[:MOST_COLUMNS]), 1)
            yield [Cell(number, column, unguarded(each)) for column, each in texts if each]
    except (csv.Error, ValueError):
        raise InvalidInput(
            _("Row {row} cannot be read: a quote is out of place, or a cell is too long.", row=number + 1)
        ) from None


def _headings_found(text: str, separator: str) -> int:
    """csv.Sniffer needs rows of one length, which a title and a block of labels do not have."""
    return len({heading_of(part.strip('" ')) for part in re.split(f"[\n{separator}]", text)} - {None})


def _workbook(content: bytes) -> list[Page]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            _check_size(packed)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(content), read_only=True, keep_links=False)) as book,
        ):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_page(_sheet_rows(sheet, len(shown))) for sheet in shown]
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile, zlib and the XML parser raise.
        raise InvalidInput(
            _("This is not a readable workbook. Save it again as .xlsx or .csv, without a password.")
        ) from error


def _check_size(packed: zipfile.ZipFile) -> None:
    parts = packed.infolist()
    # Workbooks use these two methods only, and zipfile unpacks the others without a bound.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise InvalidInput(_("A workbook may unpack to {limit} MB at most.", limit=LARGEST_UNPACKED // 10**6))
    for part in parts:
        # A bounded read checks the stated size against the CRC before openpyxl reads a part whole.
        with packed.open(part) as file:
            file.read(part.file_size + 1)


def _sheet_rows(sheet: Any, pages: int) -> Iterator[list[Cell]]:
    # The size that a file states is often wrong, and openpyxl would drop what lies outside it.
    sheet.reset_dimensions()
    seen, name = 0, sheet.title if pages > 1 else ""
    for row in sheet.iter_rows():
        if (seen := seen + len(row) + 1) > MOST_CELLS // pages:
            raise _too_large()
        yield [
            Cell(cell.row, cell.column, text, _FAULTS.get(cell.data_type), name)
            for cell in row
            if cell.value is not None and (text := str(cell.value).replace("_x000D_", "").strip())
        ]
