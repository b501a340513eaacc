"""Every battle by turn, and the whole campaign stepped through battle by battle."""

from flask import Blueprint, abort, render_template

from keelbook.web.context import club, overview

page = Blueprint("replay", __name__)


@page.get("/battles")
def battles() -> str:
    results = {battle.id: battle.result for battle in overview().battles}
    return render_template("battles.html", battles=club().battles(), results=results)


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
