"""The first page that a reader sees."""

from flask import Blueprint, render_template

from keelbook.web.context import club, hosted, is_referee, overview, own_warband
from keelbook.web.files import conflicted_copies
from keelbook.web.to_do import tasks

page = Blueprint("front", __name__)
LATEST_BATTLES = 5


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
