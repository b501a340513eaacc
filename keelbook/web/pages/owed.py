"""Every open question, the reader's own first."""

from itertools import groupby

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook.web.between_games import between_games_page
from keelbook.web.context import club, own_warband
from keelbook.web.questions import asked

page = Blueprint("owed", __name__)


@page.route("/owed", methods=["GET", "POST"])
def owed() -> ResponseReturnValue:
    own = own_warband()
    questions = sorted(club().owed(), key=lambda each: each.warband_id != own)
    groups = [asked(group) for _warband, group in groupby(questions, lambda each: each.warband_id)]
    return between_games_page("owed.html", None, {}, questions=[], groups=groups)
