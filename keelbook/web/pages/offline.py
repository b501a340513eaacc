"""The way from a host to the laptop and back, for a night with no internet."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from keelbook.web.context import hosted, is_referee

page = Blueprint("offline", __name__)


@page.get("/offline")
def night_away() -> ResponseReturnValue:
    if not hosted():
        return redirect(url_for("merging.merge_copy"))
    if not is_referee():
        abort(403)
    return render_template("offline.html")
