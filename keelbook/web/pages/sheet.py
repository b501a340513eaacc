"""A warband's page at any point, the reasons for its figures, and an officer's career."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, cast

from attrs import evolve
from flask import Blueprint, abort, render_template, request, url_for

from keelbook import InvalidInput, Sheet
from keelbook.web.context import club, overview, own_warband, runs, sheets
from keelbook.web.to_do import tasks
from ledger.text.language import _, written
from projections.warband.statements import StatementLine

page = Blueprint("sheet", __name__)


@page.app_template_filter()
def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def point() -> str | None:
    return request.args.get("at", "").strip() or None


def point_query() -> dict[str, Any]:
    """Carries the page's point in time over to a link."""
    return {key: given for key in ("at", "known") if (given := request.args.get(key, "").strip())}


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
    query = _query_of_step(warband)
    try:
        sheet = club().sheet(warband, query.get("at"), as_known="known" in query)
    except InvalidInput as error:
        return past(warband, error.plain), 422
    return warband_page(sheet, query), 200


def warband_page(sheet: Sheet, query: dict[str, Any], *, at_a_link: bool = False) -> str:
    """`query` is the point at which the sheet stands, and empty for today."""
    at, known = query.get("at"), "known" in query
    return render_template(
        "sheet_page.html",
        sheet=sheet,
        query=query,
        at_a_link=at_a_link,
        timeline=club().timeline(sheet.id, at, as_known=known) if query else None,
        rating=club().why(sheet.id, "rating", at, as_known=known).total,
        place=None if query else _place(sheet),
        tasks=tasks(sheet) if runs(sheet.id) and not query else [],
        disputes=overview().disputes if sheet.id == own_warband() and not query else (),
    )


def _place(sheet: Sheet) -> str | None:
    """In the standings, once a game has been played."""
    rows = [row for row in club().standings() if not row.retired]
    if sheet.retired or not any(row.played for row in rows):
        return None
    return _("no. {place} of {n}", place=[row.id for row in rows].index(sheet.id) + 1, n=len(rows))


@page.get("/w/<warband>/past")
def past(warband: str, trouble: str | None = None) -> str:
    sheet = club().sheet(warband)
    points = club().timeline(sheet.id).points
    fought = [each for each in reversed(club().battles()) if sheet.id in each.warband_ids]
    turns = range(sheet.turn, club().sheet(sheet.id, points[0]).turn - 1, -1)
    return render_template(
        "past.html",
        sheet=sheet,
        steps=len(points),
        turns=[(turn, [each for each in fought if each.turn == turn]) for turn in turns],
        trouble=trouble,
    )


@page.get("/w/<warband>/why/<any(gold, luck, captain):figure>")
def why(warband: str, figure: str) -> str:
    reasons = club().why(warband, cast("Any", figure), point(), as_known=bool(request.args.get("known")))
    moves = () if figure == "captain" else reversed(_with_bonuses_joined(reasons.lines))
    occasions = groupby(moves, lambda line: line.battle or written(line.day))
    return render_template(
        "why.html",
        reasons=reasons,
        occasions=[(occasion, list(lines)) for occasion, lines in occasions],
        figure=figure,
        sheet=sheet_asked_for(warband),
        query=point_query(),
    )


def _with_bonuses_joined(lines: Iterable[StatementLine]) -> list[StatementLine]:
    """A deed and the Aristocrat's bonus for it are one row, unless either needs grounds of its own."""
    joined: list[StatementLine] = []
    for line in lines:
        deed = joined[-1] if joined else None
        follows = deed and (deed.entry, f"{deed.cause}-bonus") == (line.entry, line.cause)
        if deed and follows and not (deed.grounds or line.grounds):
            said = _("{n}, and {bonus} more for the Aristocrat", n=deed.change, bonus=line.change)
            joined[-1] = evolve(deed, change=deed.change + line.change, balance=line.balance, grounds=(said,))
        else:
            joined.append(line)
    return joined


@page.get("/o/<officer>")
def officer_page(officer: str) -> str:
    homes = (sheet for sheet in sheets(retired=True) if any(each.id == officer for each in sheet.officers))
    sheet = sheet_asked_for((next(homes, None) or abort(404)).id)
    line = next((each for each in sheet.officers if each.id == officer), None) or abort(404)
    entries = club().log(sheet.id, officer, point())
    career = club().career(sheet.id, officer, point(), as_known=bool(request.args.get("known")))
    return render_template(
        "officer.html", officer=line, sheet=sheet, career=career, entries=entries[::-1], query=point_query()
    )
