"""The referee names the campaign."""

from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from keelbook.web.context import club, is_referee
from keelbook.web.forms import filled, posted, screen, submit, text

page = Blueprint("naming", __name__)


@page.route("/name", methods=["GET", "POST"])
def name_campaign() -> ResponseReturnValue:
    if not is_referee():
        abort(403)
    if posted() and (done := submit([filled(do="title", name=text("name"))], then=url_for("front.campaign"))):
        return done
    return screen("naming.html", name=club().name())
