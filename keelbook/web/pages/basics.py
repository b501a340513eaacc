"""The shared style, the language switch, and the checkpoint that pages poll."""

from flask import Blueprint, Response, abort, redirect, request, send_from_directory, url_for
from werkzeug import Response as Reply

from exports.html import TEMPLATES
from keelbook.web.addresses import cookie_path, is_ours
from keelbook.web.context import checkpoint
from ledger.text.language import LANGUAGES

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
    reply.set_cookie(
        "lang", language, max_age=YEAR, path=cookie_path(), samesite="Lax", secure=request.is_secure
    )
    return reply
