"""The referee begins the next season. Making its file and showing it are separate steps."""

from hashlib import sha256
from pathlib import Path
from typing import cast

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from keelbook import KeelbookError, NextSeason, Season
from keelbook.web.context import author, checkpoint, club, is_referee, sheets, site
from keelbook.web.files import free_name_beside
from keelbook.web.forms import form_inputs, number, posted, refuse, screen, text

page = Blueprint("seasons", __name__)


@page.app_template_global()
def earlier_seasons() -> tuple[Season, ...]:
    return club().earlier_seasons()


@page.route("/season", methods=["GET", "POST"])
def next_season() -> ResponseReturnValue:
    if not is_referee():
        abort(403)
    plan = shown = None
    try:
        if posted():
            plan = _begin(None)
            shown = sha256(repr((plan, form_inputs().getlist("warband"))).encode()).hexdigest()
            if text("action") == "save" and shown == text("previewed"):
                return _go_on_in(_make_once(shown))
    except KeelbookError as error:
        plan = None
        refuse(error)
    every = sheets(retired=True)
    tallies = {each.name: each.title for sheet in every for each in club().tallies(sheet.id) if each.total}
    return screen("season.html", sheets=every, tallies=sorted(tallies.items()), plan=plan, shown=shown)


def _begin(path: Path | None) -> NextSeason:
    return club().next_season(
        path,
        warbands=form_inputs().getlist("warband"),
        keep_tallies=form_inputs().getlist("tally"),
        gold=cast("int | None", number("gold")),  # What is no number is refused there.
        luck=cast("int | None", number("luck")),
        name=text("name") or None,
        dry_run=path is None,
        expect=checkpoint(),
        by=author(),
    )


def _make_once(shown: str) -> Path:
    """A second tap finds the file that the first one made."""
    with site().writing:
        made = site().next_seasons
        if shown not in made or not made[shown].exists():
            _begin(path := free_name_beside(club().path))
            made[shown] = path
        return made[shown]


def _go_on_in(path: Path) -> ResponseReturnValue:
    if go_on := site().go_on_in:
        return redirect(go_on(path), 303)
    return render_template("season_made.html", path=path)
