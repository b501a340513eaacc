"""The first page: a player's warband, the referee's turn, or the campaign for anyone else."""

from flask import Blueprint, render_template

from keelbook.web import referees_steps
from keelbook.web.context import club, hosted, is_referee, next_games, overview, own_sheet, sheets
from keelbook.web.files import conflicted_copies
from keelbook.web.pages.sheet import warband_page

page = Blueprint("front", __name__)
LATEST_BATTLES = 3


@page.get("/")
def campaign() -> str:
    return front_page()


def front_page(*, at_a_link: bool = False) -> str:
    if sheet := own_sheet():
        return warband_page(sheet, {}, at_a_link=at_a_link)
    story, referee = overview(), is_referee()
    return render_template(
        "front.html",
        at_a_link=at_a_link,
        waiting=referees_steps.waiting_for_him() if referee else [],
        setting_up=list(referees_steps.setting_up()) if referee else [],
        turn=list(referees_steps.the_turn()) if referee else [],
        copies=conflicted_copies(club().path) if referee and not hosted() else [],
        owing=[each.warband for each in sheets() if each.owed],
        overview=story,
        paired=next_games(),
        battles=story.battles[::-1][:LATEST_BATTLES],
    )
