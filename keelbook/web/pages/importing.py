"""Bringing in a warband as it stands, from a spreadsheet."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from commands.inputs.roster_file import name_the_cell
from commands.inputs.roster_file.account import SKIP
from commands.inputs.roster_file.headings import KINDS
from commands.inputs.roster_file.report import Roster
from keelbook import BadRoster, InvalidInput, Rehearsal, Sheet, survey_roster
from keelbook.web.context import club
from keelbook.web.forms import (
    filled,
    form_inputs,
    labelled,
    number,
    posted,
    refuse,
    screen,
    submission,
    submit,
    text,
)
from keelbook.web.forms.uploads import Upload, upload
from keelbook.web.pages.sheet import sheet_address
from ledger.text.language import _
from ledger.text.spelling import fold

page = Blueprint("importing", __name__)


@page.route("/import", methods=["GET", "POST"])
def import_roster() -> ResponseReturnValue:
    file, sheet, report = None, None, None
    try:
        if posted():
            file = upload()
            roster = _survey(file)
            command, report = roster.command, roster.report
            if done := submit([command], then=lambda: sheet_address(command["warband"]), ask_first=True):
                return done
            if refusal := submission().error:
                name_the_cell(refusal, roster)
            if (review := submission().review) and review.brief and review.tried:
                sheet = _own_sheet(review.tried, command["warband"])
    except InvalidInput as error:
        report = error.roster if isinstance(error, BadRoster) else report
        refuse(InvalidInput(str(error)), at="file")  # With the row of the file.
    return screen(
        "import.html", file=file, sheet=sheet, report=report, meanings=_meanings(), nations=club().nations()
    )


def _survey(file: Upload) -> Roster:
    """The inputs about a file's columns and sheets bear its token, so they say nothing of the next file."""
    form = file.name.rpartition(".")[2].lower()
    if form not in ("csv", "xlsx"):
        raise InvalidInput(_("A roster is a .csv or .xlsx file."))
    given = filled(warband=text("warband"), nation=text("nation"), gold=number("gold"), luck=number("luck"))
    prefix = f"column.{file.token}."
    columns = {
        name.removeprefix(prefix): meaning
        for name, meaning in form_inputs().items()
        if name.startswith(prefix) and meaning
    }
    skipped = form_inputs().getlist(f"skip.{file.token}")
    return survey_roster(
        file.content, form, given, columns=columns, skip_sheets=skipped, book=club().book().figures
    )


def _meanings() -> list[tuple[str, str]]:
    return [*(option for kind in KINDS for option in labelled(kind)), (SKIP, _("Leave it out"))]


def _own_sheet(tried: Rehearsal, warband: str) -> Sheet | None:
    """The sheets of those who hold its officers captive change too."""
    return next((pair.as_restated for pair in tried.sheets if fold(pair.warband) == fold(warband)), None)
