"""A warband's sheet on its timeline, the reasons for its figures, and an officer's career."""

from typing import Any, cast

from flask import Blueprint, abort, render_template, request, url_for

from keelbook import InvalidInput, OfficerLine, Sheet
from keelbook.web.context import club, sheets

page = Blueprint("sheet", __name__)


def point() -> str | None:
    return request.args.get("at", "").strip() or None


def point_query() -> dict[str, Any]:
    """Carries the page's point in time over to a link."""
    return {key: request.args[key] for key in ("at", "known") if request.args.get(key)}


def sheet_address(warband: str) -> str:
    return url_for("sheet.sheet_page", warband=club().sheet(warband).id)


def sheet_asked_for(warband: str) -> Sheet:
    return club().sheet(warband, point(), as_known=bool(request.args.get("known")))


def _query_of_step(warband: str) -> dict[str, Any]:
    """The slider sends the number of a step, and every link needs its point."""
    query = point_query()
    if (step := request.args.get("step", type=int)) is not None:
        points = club().timeline(warband).points
        query["at"] = points[min(max(step, 0), len(points) - 1)]
    return query


@page.get("/w/<warband>")
def sheet_page(warband: str) -> tuple[str, int]:
    trouble, query = None, _query_of_step(warband)
    at, known = query.get("at", "").strip() or None, "known" in query
    try:
        sheet = club().sheet(warband, at, as_known=known)
    except InvalidInput as error:
        sheet, trouble, query, at = club().sheet(warband), error.plain, {}, None
    timeline = club().timeline(sheet.id, at, as_known=known)

    def explain(what: str, officer: OfficerLine | None) -> str:
        if officer:
            return url_for(".officer_page", officer=officer.id, **query)
        return url_for(".why", warband=sheet.id, figure=what, **query)

    shown = render_template(
        "sheet_page.html", sheet=sheet, timeline=timeline, query=query, explain=explain, trouble=trouble
    )
    return shown, 422 if trouble else 200


@page.get("/w/<warband>/why/<any(gold, luck, captain):figure>")
def why(warband: str, figure: str) -> str:
    reasons = club().why(warband, cast("Any", figure), point(), as_known=bool(request.args.get("known")))
    return render_template(
        "why.html", reasons=reasons, figure=figure, sheet=sheet_asked_for(warband), query=point_query()
    )


@page.get("/o/<officer>")
def officer_page(officer: str) -> str:
    homes = (sheet for sheet in sheets(retired=True) if any(each.id == officer for each in sheet.officers))
    sheet = sheet_asked_for((next(homes, None) or abort(404)).id)
    line = next((each for each in sheet.officers if each.id == officer), None) or abort(404)
    entries = club().log(sheet.id, officer, point())
    return render_template(
        "officer.html", officer=line, sheet=sheet, entries=entries[::-1], query=point_query()
    )
