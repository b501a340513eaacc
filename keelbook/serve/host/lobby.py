"""The host's pages that belong to no campaign: the operator's, and the one for strangers."""

from collections.abc import Collection
from pathlib import Path

from flask import Flask, render_template, request

import keelbook.web
from exports import html
from keelbook.serve.host.clubs import Clubs
from keelbook.serve.host.operator_key import OperatorKey
from keelbook.serve.host.operator_pages import OperatorPages
from keelbook.web import context, guards
from keelbook.web.files import unreadable
from keelbook.web.pages import basics
from ledger.text.language import _

UNREADABLE = "keelbook.unreadable"
"""Set in a request's environ if its reader has a link, and the campaign cannot be opened."""


def create_lobby(clubs: Clubs, key: OperatorKey, hosts: Collection[str]) -> Flask:
    app = Flask(__name__, root_path=str(Path(keelbook.web.__file__).parent))
    app.jinja_env.globals.update(html.GLOBALS)
    context.speak_the_readers_language(app)
    guards.protect(app, hosts, lambda message: render_template("lobby.html", message=message))
    app.add_url_rule("/paper.css", view_func=basics.style)
    app.register_blueprint(OperatorPages(clubs, key).blueprint())

    @app.get("/")
    def welcome() -> str:
        return render_template(
            "lobby.html", message=_("To see your campaign, open the link that your referee gave you.")
        )

    @app.route("/c/<path:_rest>", methods=["GET", "POST"])
    def shut(_rest: str) -> tuple[str, int]:
        if request.environ.get(UNREADABLE):
            raise unreadable()
        message = _(
            "Nothing is here for this browser. Open the link that your referee gave you. "
            "If it was revoked, ask for a new one."
        )
        return render_template("lobby.html", message=message), 404

    return app
