"""A battle's page, and the log of every entry."""

from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request

from keelbook import InvalidInput, LogEntry
from keelbook.web.context import club, once_a_request, overview, own_warband, sheets
from projections.chronicle.feed import Brief
from projections.narration.headlines import signed
from projections.record.card import Quarrel

page = Blueprint("story", __name__)
LOG_PAGE = 60
page.add_app_template_global(signed)


@page.app_template_global()
def briefs(entries: Sequence[LogEntry]) -> list[Brief]:
    return club().briefs(each.entry for each in entries)


@page.app_template_global()
def disputes_about(entries: Sequence[int]) -> list[Quarrel]:
    disputes = once_a_request("disputes", lambda: overview().disputes)
    return [each for each in disputes if each.entry in entries]


@page.app_template_global()
def claim_settled_in(entry: int) -> str | None:
    disputes = once_a_request("disputes", lambda: overview().disputes)
    return next((each.claim for each in disputes if each.settled_in == entry), None)


@page.get("/b/<battle>")
def battle_page(battle: str) -> str:
    found = next((each for each in overview().battles if each.id == battle), None) or abort(404)
    (turn,) = club().feed(last_turn=found.turn, turns=1)
    sides = next(sides for each, sides in turn.battles if each.id == battle)
    return render_template("battle.html", battle=found, sides=sides, entries=club().log(battle=battle))


@page.get("/log/turn/<int:number>")
def between_games(number: int) -> str:
    mine = own_warband() if request.args.get("mine") else None
    turns = club().feed(mine, last_turn=number, turns=1)
    wanted = {n for turn in turns if turn.number == number and turn.between for n in turn.between.entries}
    entries = [each for each in club().log(after=min(wanted) - 1) if each.entry in wanted] if wanted else []
    return render_template("log.html", entries=entries[::-1], turn=number)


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
