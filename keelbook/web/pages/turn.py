"""Ending the campaign turn."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from keelbook.web.context import club, next_games, overview
from keelbook.web.forms import posted, screen, submit

page = Blueprint("turn", __name__)


@page.route("/turn", methods=["GET", "POST"])
def end_turn() -> ResponseReturnValue:
    if posted() and (done := submit([{"do": "turn"}], warbands=None, then=url_for("downloads.downloads"))):
        return done
    return screen(
        "turn.html",
        turn=overview().turn,
        undone=next_games().undone,
        owed=club().owed(),
        disputes=overview().disputes,
    )
