"""The story by turns and battles, and the whole campaign stepped through battle by battle."""

from flask import Blueprint, abort, render_template, request

from keelbook.web.context import club, overview, own_warband

page = Blueprint("replay", __name__)
TURNS_A_PAGE = 6


@page.get("/battles")
def battles() -> str:
    mine = own_warband() if request.args.get("mine") else None
    turns = club().feed(mine, last_turn=request.args.get("turn", type=int), turns=TURNS_A_PAGE + 1)
    return render_template(
        "battles.html",
        mine=mine,
        turns=turns[:TURNS_A_PAGE],
        earlier=turns[TURNS_A_PAGE].number if turns[TURNS_A_PAGE:] else None,
        first=next(iter(overview().battles), None),
    )


@page.get("/b/<battle>/replay")
def stage(battle: str) -> str:
    every = overview().battles
    place = next((n for n, each in enumerate(every) if each.id == battle), None)
    if place is None:
        abort(404)
    return render_template(
        "replay.html",
        battles=every,
        place=place,
        stage=club().stage(battle),
    )
