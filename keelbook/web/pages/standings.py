"""The league table at any point, who met whom, and the reasons for a rating."""

from flask import Blueprint, render_template, request

from exports.league import columns
from keelbook import InvalidInput
from keelbook.web.context import club, overview
from keelbook.web.pages.sheet import point, point_query, sheet_asked_for

page = Blueprint("standings", __name__)
page.record_once(lambda state: state.app.jinja_env.globals.update(league=columns))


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


@page.get("/w/<warband>/why/rating")
def why_rating(warband: str) -> str:
    rating = club().why(warband, "rating", point(), as_known=bool(request.args.get("known")))
    return render_template(
        "why_rating.html", rating=rating, sheet=sheet_asked_for(warband), query=point_query()
    )
