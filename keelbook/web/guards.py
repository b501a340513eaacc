"""What a request must pass before it reaches a page, and how errors are shown."""

from collections.abc import Collection

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, NotAllowed
from keelbook.web.context import checkpoint, link
from ledger.language import _


def install(app: Flask, hosts: Collection[str]) -> None:
    app.config["TRUSTED_HOSTS"] = ["localhost", "127.0.0.1", *hosts]

    @app.before_request
    def writers_only() -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS") and not link():
            raise NotAllowed(_("Visitors can only read. To record, open the link that the referee gave you."))
        if request.endpoint != "static":
            checkpoint()

    @app.errorhandler(KeelbookError)
    def plain_message(error: KeelbookError) -> ResponseReturnValue:
        status = 403 if isinstance(error, NotAllowed) else 404 if isinstance(error, InvalidInput) else 503
        return render_template("trouble.html", message=error.message), status
