"""A battle's page, and the log of every entry."""

from flask import Blueprint, abort, render_template, request

from keelbook import InvalidInput
from keelbook.web.context import club, overview, sheets

page = Blueprint("story", __name__)
LOG_PAGE = 100


@page.get("/b/<battle>")
def battle_page(battle: str) -> str:
    found = next((each for each in overview().battles if each.id == battle), None) or abort(404)
    entries = club().log(battle=battle)
    return render_template("battle.html", battle=found, entries=entries)


@page.get("/log")
def log() -> tuple[str, int]:
    filters = {
        key: request.args.get(key, "").strip() or None
        for key in ("warband", "officer", "at", "item", "search")
    }
    skip = min(max(request.args.get("skip", 0, type=int), 0), 10**9)
    try:
        found = club().log(**filters, last=skip + LOG_PAGE + 1)  # type: ignore[arg-type]
        trouble = None
    except InvalidInput as error:
        found, trouble = [], error.plain
    older = request.args.to_dict() | {"skip": str(skip + LOG_PAGE)} if len(found) > skip + LOG_PAGE else None
    shown = render_template(
        "log.html",
        entries=found[::-1][skip : skip + LOG_PAGE],
        older=older,
        trouble=trouble,
        sheets=sheets(retired=True),
    )
    return shown, 422 if trouble else 200
