"""Picking a warband's flag."""

from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from keelbook.web.context import sheets
from keelbook.web.forms import filled, posted, screen, submit, text
from ledger.model.flags import Colour, Emblem, Flag

page = Blueprint("flag", __name__)


@page.route("/w/<warband>/flag", methods=["GET", "POST"])
def flag(warband: str) -> ResponseReturnValue:
    sheet = next((each for each in sheets(retired=True) if each.id == warband), None) or abort(404)
    command = filled(do="flag", warband=sheet.warband, colour=text("colour"), emblem=text("emblem"))
    back = url_for("sheet.sheet_page", warband=warband)
    if posted() and (done := submit([command], warbands=[warband], then=back)):
        return done
    return screen(
        "flag.html",
        sheet=sheet,
        colours=[Flag(colour, sheet.flag.emblem) for colour in Colour],
        emblems=[Flag(sheet.flag.colour, emblem) for emblem in Emblem],
        rivals=[each for each in sheets() if each.id != warband],
    )
