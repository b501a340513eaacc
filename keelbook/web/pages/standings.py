"""The league table at any point, who met whom, and the reasons for points and a rating."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from exports.league import columns
from keelbook import InvalidInput, Sheet
from keelbook.web.context import club, overview
from keelbook.web.forms import Command, screen, text
from keelbook.web.forms.between_games import recorded, warband_command, with_sign
from keelbook.web.pages.sheet import point, point_query, sheet_asked_for
from ledger.text.league_points import points_in_words, points_typed

page = Blueprint("standings", __name__)
page.record_once(
    lambda state: state.app.jinja_env.globals.update(league=columns, points_in_words=points_in_words)
)


@page.get("/standings")
def standings() -> tuple[str, int]:
    at, trouble = point(), None
    today = overview()
    try:
        rows = club().standings(at)
    except InvalidInput as error:
        rows, at, trouble = club().standings(), None, error.plain
    shown = render_template(
        "standings.html",
        rows=rows,
        query={"at": at} if at else {},
        when=club().point_in_words(at) if at else None,
        turn=today.turn,
        battles=today.battles,
        trouble=trouble,
    )
    return shown, 422 if trouble else 200


@page.route("/w/<warband>/why/points", methods=["GET", "POST"])
def why_points(warband: str) -> ResponseReturnValue:
    sheet = sheet_asked_for(warband)
    return recorded(sheet, {"adjustment": _adjustment}) or screen(
        "why_points.html",
        points=club().why(warband, "points", point(), as_known=bool(request.args.get("known"))),
        sheet=sheet,
        query=point_query(),
    )


def _adjustment(sheet: Sheet) -> Command:
    typed = text("change") or ""
    points = points_typed(typed)
    change = typed if points is None else with_sign(points, "change")
    return warband_command("points", sheet, change=change, reason=text("reason"))


@page.get("/w/<warband>/why/rating")
def why_rating(warband: str) -> str:
    rating = club().why(warband, "rating", point(), as_known=bool(request.args.get("known")))
    return render_template(
        "why_rating.html", rating=rating, sheet=sheet_asked_for(warband), query=point_query()
    )
