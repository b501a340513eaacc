"""The shared style, the language switch, the checkpoint that pages poll, and coming in by a link."""

from flask import Blueprint, Response, abort, redirect, request, send_from_directory, session, url_for
from werkzeug import Response as Reply

from exports.html import TEMPLATES
from keelbook import NotAllowed
from keelbook.web.addresses import cookie_path, is_ours
from keelbook.web.context import checkpoint, site
from ledger.text.language import LANGUAGES, _

page = Blueprint("basics", __name__)
YEAR = 365 * 24 * 3600


@page.get("/paper.css")
def style() -> Response:
    return send_from_directory(TEMPLATES, "paper.css")


@page.get("/checkpoint")
def current_checkpoint() -> Response:
    return Response(checkpoint(), mimetype="text/plain")


@page.get("/lang/<language>")
def speak(language: str) -> Reply:
    if language not in LANGUAGES:
        abort(404)
    back = request.args.get("back", "")
    reply = redirect(back.removesuffix("?") if is_ours(back) else url_for("front.campaign"))
    reply.set_cookie("lang", language, max_age=YEAR, path=cookie_path(), samesite="Lax")
    return reply


@page.get("/in/<token>")
def come_in(token: str) -> Reply:
    if not site().keyring.find(token):
        raise NotAllowed(_("This link is wrong or was revoked. Ask the referee for a new one."))
    session["link"], session.permanent = token, True
    return redirect(url_for("front.campaign"))
