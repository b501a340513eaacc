"""The limits of a roster's grid, and a CSV file as a page of filled cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from commands.inputs.roster_file.cells import Cell, Page, Row
from commands.inputs.roster_file.headings import heading_of
from commands.inputs.text_file import as_text
from ledger.errors import InvalidInput
from ledger.text.language import _
from projections.warband.roster_columns import unguarded

LARGEST_ROSTER = 5_000_000
LARGEST_UNPACKED = 10_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 100
MOST_CELLS = 2_000_000
"""Empty ones included: formatting alone can stretch a page to its last row."""

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


def read_csv(content: bytes) -> Page:
    return Page("", within_limits(_csv_rows(as_text(content))))


def within_limits(rows: Iterable[Row]) -> list[Row]:
    filled = []
    for row in filter(None, rows):
        if row[-1].row > MOST_ROWS or row[-1].column > MOST_COLUMNS:
            raise too_large()
        filled.append(row)
    return filled


def too_large() -> InvalidInput:
    return InvalidInput(
        _("A roster may take up to {rows} rows and {columns} columns.", rows=MOST_ROWS, columns=MOST_COLUMNS)
    )


def _csv_rows(text: str) -> Iterator[Row]:
    if named := _SEPARATOR_LINE.match(text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(",;\t|", key=lambda each: _headings_found(text[:100_000], each))
    number = 0
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            if any(row[MOST_COLUMNS:]):
                raise too_large()
            texts = enumerate(map(str.strip, row[:MOST_COLUMNS]), 1)
            yield [Cell(number, column, unguarded(each)) for column, each in texts if each]
    except (csv.Error, ValueError):
        raise InvalidInput(
            _("Row {row} cannot be read: a quote is out of place, or a cell is too long.", row=number + 1)
        ) from None


def _headings_found(text: str, separator: str) -> int:
    """csv.Sniffer needs rows of one length, which a title and a block of labels do not have."""
    return len({heading_of(part.strip('" ')) for part in re.split(f"[\n{separator}]", text)} - {None})
