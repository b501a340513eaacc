"""The pages about the whole campaign: its front, a battle, the log, charts, rules and the rest."""

from flask import Blueprint, abort, render_template, request

from exports.chronicle.documents import chart_blocks
from exports.terminal.rulebook import rulebook_sections
from keelbook import InvalidInput
from keelbook.typed import command_summaries
from keelbook.web.context import club, hosted, is_referee, overview, own_warband, sheets
from keelbook.web.files import conflicted_copies
from keelbook.web.to_do import tasks
from projections.rulebook.search import about

page = Blueprint("front", __name__)
LATEST_BATTLES = 5
LOG_PAGE = 100


@page.get("/")
def campaign() -> str:
    return front_page()


def front_page(*, at_a_link: bool = False) -> str:
    story, own = overview(), own_warband()
    return render_template(
        "front.html",
        at_a_link=at_a_link,
        tasks=tasks(),
        copies=conflicted_copies(club().path) if is_referee() and not hosted() else [],
        overview=story,
        battles=story.battles[::-1][:LATEST_BATTLES],
        owed=[each for each in club().owed() if each.warband_id != own],
    )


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


@page.get("/charts")
def charts() -> str:
    return render_template("charts.html", blocks=list(chart_blocks(club().chronicle())))


@page.get("/rules")
def rules() -> str:
    book, trouble = club().rules(), None
    if topic := request.args.get("search", "").strip():
        try:
            book = about(book, topic)
        except InvalidInput as error:
            trouble = error.plain
    return render_template("rules.html", sections=list(rulebook_sections(book, ids=False)), trouble=trouble)


@page.get("/audit")
def audit() -> str:
    return render_template("audit.html", audit=club().audit())


@page.get("/more")
def more() -> str:
    return render_template("more.html", commands=command_summaries())
