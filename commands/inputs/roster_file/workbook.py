"""A workbook as pages of filled cells, with what its formatting says of them."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import cache, partial
from typing import Any
from xml.parsers.expat import ParserCreate

from commands.inputs.roster_file.cells import Cell, Page, Row
from commands.inputs.roster_file.grid import LARGEST_UNPACKED, MOST_CELLS, too_large, within_limits
from ledger.errors import InvalidInput
from ledger.text.language import N_, _

STRUCK_OUT = N_("Struck out.")
_COMMENT = N_("A comment on a cell.")
_FAULTS = {
    "f": N_("It holds a formula with no saved value. Save the file in a spreadsheet, or type the value."),
    "d": N_("The spreadsheet has made a date of it. Format the cell as text and type it again."),
    "e": N_("It holds a spreadsheet's error. Type the value itself."),
}


def read_workbook(content: bytes) -> list[Page]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"), ExitStack() as opened:
            packed = opened.enter_context(zipfile.ZipFile(io.BytesIO(content)))
            _check_size(packed)

            @cache
            def book(saved: bool) -> Any:
                """openpyxl gives either the formulas or their saved values."""
                ways = {"read_only": True, "keep_links": False, "rich_text": True, "data_only": saved}
                return opened.enter_context(closing(load_workbook(io.BytesIO(content), **ways)))

            def cells(number: int, saved: bool) -> Iterator[list[Any]]:
                return _filled(book(saved).worksheets[number], MOST_CELLS // len(sheets))

            sheets = book(False).worksheets
            return [
                _page(sheet, partial(cells, number), packed, sheet.title if len(sheets) > 1 else "")
                for number, sheet in enumerate(sheets)
            ]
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


def _filled(sheet: Any, most: int) -> Iterator[list[Any]]:
    # The size that a file states is often wrong, and openpyxl would drop what lies outside it.
    sheet.reset_dimensions()
    seen = 0
    for row in sheet.iter_rows():
        if (seen := seen + len(row) + 1) > most:
            raise too_large()
        yield [cell for cell in row if cell.value is not None or cell.data_type == "str"]


def _page(
    sheet: Any, cells: Callable[[bool], Iterator[list[Any]]], packed: zipfile.ZipFile, name: str
) -> Page:
    path = sheet._worksheet_path
    merged, hidden = _layout(packed.read(path))
    asides = [(cell._replace(page=name), _COMMENT) for cell in _comments(packed, path)]

    @cache
    def saved() -> dict[tuple[int, int], Any]:
        return {(cell.row, cell.column): cell for row in cells(True) for cell in row}

    def read(row: list[Any]) -> Row:
        found = []
        for typed in row:
            at = (typed.row, typed.column)
            source = saved().get(at, typed) if typed.data_type == "f" else typed
            text, struck = _texts(source)
            cell = Cell(*at, text or struck, _FAULTS.get(source.data_type), name, not text, at[0] in hidden)
            if text and struck:
                asides.append((cell._replace(text=struck), STRUCK_OUT))
            if cell.text:
                height, width = merged.get(at, (1, 1))
                found.append(cell._replace(height=height, width=width))
        return found

    rows = within_limits(map(read, cells(False)))
    return Page(sheet.title, rows, asides, hidden=sheet.sheet_state != "visible")


def _texts(cell: Any) -> tuple[str, str]:
    """What stands, and what is struck out. A cell with mixed fonts is a list of runs."""
    value = "" if cell.value is None else cell.value
    if cell.data_type == "d":
        value = str(value).removesuffix(" 00:00:00")
    parts = ["", ""]
    for run in value if isinstance(value, list) else [value]:
        parts[bool(getattr(run, "font", cell.font).strike)] += str(run).replace("_x000D_", "")
    return parts[0].strip(), parts[1].strip()


def _layout(xml: bytes) -> tuple[dict[tuple[int, int], tuple[int, int]], set[int]]:
    """The sizes of merged cells, and the hidden rows. openpyxl's bounded mode gives neither."""
    from openpyxl.worksheet.cell_range import CellRange

    merged, hidden = {}, set()

    def note(tag: str, attributes: dict[str, str]) -> None:
        if (tag := tag.rpartition(":")[2]) == "mergeCell":
            area: Any = CellRange(attributes["ref"])
            merged[area.min_row, area.min_col] = (
                area.size["rows"],
                area.size["columns"],
            )
        elif tag == "row" and attributes.get("hidden") in ("1", "true"):
            hidden.add(int(attributes.get("r", 0)))

    if b"mergeCell" in xml or b"hidden" in xml:
        parser = ParserCreate()
        parser.StartElementHandler = note
        parser.Parse(xml, True)
    return merged, hidden


def _comments(packed: zipfile.ZipFile, path: str) -> Iterator[Cell]:
    from openpyxl.comments.comment_sheet import CommentSheet
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.xml.constants import COMMENTS_NS
    from openpyxl.xml.functions import fromstring

    relations = get_rels_path(path)  # type: ignore[no-untyped-call]
    if relations in packed.namelist():
        for part in get_dependents(packed, relations).find(COMMENTS_NS):
            tree: Any = fromstring(packed.read(part.target))
            sheet: Any = CommentSheet.from_tree(tree)
            for coordinate, comment in sheet.comments:
                yield Cell(*coordinate_to_tuple(coordinate), comment.text.strip())
