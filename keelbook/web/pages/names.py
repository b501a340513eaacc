"""The campaign's name, which the referee gives, and the players' names."""

from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput
from keelbook.web.context import club, is_referee, runs, sheets, site
from keelbook.web.forms import Command, filled, form_inputs, posted, read_from, screen, submit, text
from ledger.text.language import _

page = Blueprint("names", __name__)


@page.route("/name", methods=["GET", "POST"])
def name_campaign() -> ResponseReturnValue:
    if not is_referee():
        abort(403)
    if posted() and (done := submit([filled(do="title", name=text("name"))], then=url_for("front.campaign"))):
        return done
    return screen("naming.html", name=club().name())


@page.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    if posted() and (done := submit(_changes, then=url_for("standings.standings"))):
        return done
    own = [sheet for sheet in sheets() if runs(sheet.id)]
    return screen("players.html", names=[(sheet, sheet.player or on_its_links(sheet.id)) for sheet in own])


@page.app_template_global()
def on_its_links(warband: str) -> str:
    """The names on a warband's links. Those are not in the campaign's file, so pages alone show them."""
    return ", ".join(each.name for each in site().keyring.links if each.warband == warband and each.name)


def _changes() -> list[Command]:
    commands = [
        filled(do="player", warband=sheet.warband, name=text(sheet.id)) | read_from(name=sheet.id)
        for sheet in sheets()
        if sheet.id in form_inputs() and text(sheet.id) != sheet.player
    ]
    if not commands:
        raise InvalidInput(_("No name was changed."))
    return commands
