"""A roster spreadsheet as the command that records its opening balance, with an account of every cell."""

import warnings
from collections.abc import Collection, Mapping
from typing import Any

from commands.inputs.roster_file.account import Account
from commands.inputs.roster_file.cells import Page
from commands.inputs.roster_file.grid import LARGEST_ROSTER, read_csv
from commands.inputs.roster_file.opening import opening_of
from commands.inputs.roster_file.report import BadRoster, Roster
from commands.inputs.roster_file.table import Found
from commands.inputs.roster_file.tables import Walk
from commands.inputs.roster_file.workbook import read_workbook
from ledger.errors import InvalidInput, KeelbookError
from ledger.model.vocabulary import not_one_of
from ledger.text.language import _
from ledger.text.spelling import fold

__all__ = ["LARGEST_ROSTER", "name_the_cell", "read_roster", "survey_roster"]


def survey_roster(
    content: bytes,
    form: str,
    fields: Mapping[str, Any],
    *,
    columns: Mapping[str, str] | None = None,
    skip_sheets: Collection[str] = (),
    book: Mapping[str, Any] | None = None,
) -> Roster:
    """`form` is "csv" or "xlsx". `fields` take the place of the file's own values for the warband.

    `columns` says what a heading means, by its text or its cell. `book` has the tallies and the bounds.
    """
    pages = _pages(content, form)
    account, found = Account(pages, columns or {}, book or {}), Found()
    skipped = {fold(name) for name in skip_sheets}
    for name in skip_sheets:
        if fold(name) not in {fold(page.name) for page in pages}:
            account.problem(None, not_one_of(name, [page.name for page in pages]).message)
    for page in pages:
        cells = (cell for row in page.rows for cell in row)
        if fold(page.name) in skipped:
            account.skip(cells, _("Left out on request."), doubtful=False)
        elif page.hidden:
            account.skip(cells, _("The sheet is hidden."))
        else:
            Walk(page, account, found).read()
    command, names = opening_of(found, account, fields, book or {})
    if (report := account.report()).problems:
        raise BadRoster(report)
    return Roster(command, report, tuple(cell.address for cell in names))


def read_roster(content: bytes, form: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The command alone. Whatever might belong to the warband and is not in it is told as a warning."""
    roster = survey_roster(content, form, fields)
    if passed := roster.report.passed_in_words(doubtful=True):
        warnings.warn(_("Passed over. {what}", what="\n".join(passed)), stacklevel=2)
    return roster.command


def name_the_cell(refusal: KeelbookError, roster: Roster) -> None:
    """Has a rule's refusal of an officer say where he stands in the file."""
    match refusal.path:
        case ("officers", int(index), *_rest):
            refusal.message, refusal.plain = (
                _("Cell {cell}: {message}", cell=roster.officer_cells[index], message=said)
                for said in (refusal.message, refusal.plain)
            )


def _pages(content: bytes, form: str) -> list[Page]:
    if form not in ("csv", "xlsx"):
        raise not_one_of(form, ("csv", "xlsx"))
    if len(content) > LARGEST_ROSTER:
        raise InvalidInput(_("A roster file may take up to {limit} MB.", limit=LARGEST_ROSTER // 10**6))
    return read_workbook(content) if form == "xlsx" else [read_csv(content)]
