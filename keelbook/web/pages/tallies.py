"""A warband's tallies: each one's history, and a form that moves it."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import Sheet
from keelbook.web.context import club, player
from keelbook.web.forms import Command, text
from keelbook.web.forms.between_games import (
    between_games_page,
    officer_named,
    recorded,
    signed,
    warband_command,
)
from keelbook.web.pages.sheet import point
from projections.league.tallies import tally_kinds

page = Blueprint("tallies", __name__)


@page.app_template_global()
def keeps_tallies() -> bool:
    return bool(tally_kinds(club().book().figures))


@page.route("/w/<warband>/tallies", methods=["GET", "POST"])
def tallies(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband, at := point())
    return recorded(sheet, {} if at else {"tally": _tally}) or between_games_page(
        "tallies.html",
        sheet,
        accounts=club().tallies(sheet.id, at),
        past=at,
        shared=_may_count(sheet),
    )


def _may_count(sheet: Sheet) -> bool:
    """Besides its own player, this turn's opponent may."""
    reader, moved = player(), warband_command("tally", sheet, name="any")
    return bool(reader and not sheet.retired and club().allows(moved, reader))


def _tally(sheet: Sheet) -> Command:
    officer = officer_named(sheet, text("officer"))
    return warband_command(
        "tally",
        sheet,
        name=text("name"),
        officer=officer,
        change=signed("change") or 0,
        reason=text("reason"),
    )
