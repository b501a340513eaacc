"""A warband's sheet on its timeline, the reasons for its figures, and an officer's career."""

from bisect import bisect_right
from typing import Any, cast

from flask import Blueprint, abort, render_template, request, url_for

from keelbook import InvalidInput, LogEntry, OfficerLine, Sheet
from keelbook.web.context import club, remembered, sheets
from projections.warband.differences import changes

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


def _steps(warband: str) -> list[LogEntry]:
    """The entries at which its sheet can change. A correction has no place of its own in the story."""
    return remembered(
        ("steps", warband),
        lambda: [
            each
            for each in club().log(warband)
            if not each.void and each.do not in ("correct", "undo", "ruling")
        ],
    )


@page.get("/w/<warband>")
def sheet_page(warband: str) -> tuple[str, int]:
    steps, trouble, query = _steps(warband), None, point_query()
    known = bool(request.args.get("known"))
    try:
        if (step := request.args.get("step", type=int)) is not None and steps:
            at = steps[min(max(step, 0), len(steps) - 1)].entry
            sheet, query = (
                club().sheet(warband, at, as_known=known),
                {"at": at, "known": 1 if known else None},
            )
        else:
            sheet = sheet_asked_for(warband)
    except InvalidInput as error:
        sheet, trouble, query = club().sheet(warband), error.plain, {}
    place = bisect_right(steps, sheet.entry, key=lambda entry: entry.entry) - 1
    before = _sheet_before(warband, steps[place].entry, known) if query and place > 0 else None

    def explain(what: str, officer: OfficerLine | None) -> str:
        if officer:
            return url_for(".officer_page", officer=officer.id, **query)
        return url_for(".why", warband=sheet.id, figure=what, **query)

    shown = render_template(
        "sheet_page.html",
        sheet=sheet,
        steps=steps,
        place=place,
        query=query,
        changes=changes(before, sheet) if before else [],
        explain=explain,
        trouble=trouble,
    )
    return shown, 422 if trouble else 200


def _sheet_before(warband: str, entry: int, known: bool) -> Sheet | None:
    try:
        return club().sheet(warband, entry - 1, as_known=known)
    except InvalidInput:  # Its earlier entries are from before it joined, as somebody's captor.
        return None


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
