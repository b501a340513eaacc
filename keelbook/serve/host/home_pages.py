"""The host's pages that belong to no campaign: the operator's, and the one for strangers."""

from collections.abc import Collection

from flask import Flask, render_template, request

from keelbook.serve.apps import create_served_bare_app
from keelbook.serve.host.clubs import Clubs
from keelbook.serve.host.keys import OperatorKey
from keelbook.serve.host.operator_pages import OperatorPages
from keelbook.web.files import unreadable
from ledger.text.language import _

UNREADABLE = "keelbook.unreadable"
"""Set in a request's environ if its reader has a link, and the campaign cannot be opened."""


def create_home_app(clubs: Clubs, key: OperatorKey, hosts: Collection[str]) -> Flask:
    app = create_served_bare_app(hosts, lambda message: render_template("bare.html", message=message))
    app.register_blueprint(OperatorPages(clubs, key).blueprint())

    @app.get("/")
    def welcome() -> str:
        return render_template(
            "bare.html", message=_("To see your campaign, open the link that your referee gave you.")
        )

    @app.route("/c/<path:_rest>", methods=["GET", "POST"])
    def shut(_rest: str) -> tuple[str, int]:
        if request.environ.get(UNREADABLE):
            raise unreadable()
        message = _(
            "Nothing is here for this browser. Open the link that your referee gave you. "
            "If it was revoked, ask for a new one."
        )
        return render_template("bare.html", message=message), 404

    return app
