"""Bringing in a warband as it stands, from a spreadsheet."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Preview, Sheet, read_roster
from keelbook.web.forms import Command, complete, filled, number, posted, refuse, screen, submit, text
from keelbook.web.forms.reviewing import effect_of
from keelbook.web.pages.sheet import sheet_address
from keelbook.web.uploads import Upload, upload
from ledger.model.vocabulary import Nation
from ledger.text.language import _
from ledger.text.spelling import fold

page = Blueprint("importing", __name__)


@page.route("/import", methods=["GET", "POST"])
def import_roster() -> ResponseReturnValue:
    file, sheet = None, None
    try:
        if posted():
            file = upload()
            command = _opening(file)
            if done := submit([command], then=lambda: sheet_address(command["warband"]), ask_first=True):
                return done
            if "trial" in g and (effect := effect_of(complete([command])[0])):
                sheet = _own_sheet(effect, command["warband"])
    except InvalidInput as error:
        refuse(InvalidInput(str(error)), at="file")  # With the row of the file.
    return screen("import.html", file=file, sheet=sheet, nations=Nation)


def _opening(file: Upload) -> Command:
    form = file.name.rpartition(".")[2].lower()
    if form not in ("csv", "xlsx"):
        raise InvalidInput(_("A roster is a .csv or .xlsx file."))
    given = filled(warband=text("warband"), nation=text("nation"), gold=number("gold"), luck=number("luck"))
    return read_roster(file.content, form, given)


def _own_sheet(effect: Preview, warband: str) -> Sheet | None:
    """The sheets of those who hold its officers captive change too."""
    return next((pair.as_is for pair in effect.sheets if fold(pair.warband) == fold(warband)), None)
