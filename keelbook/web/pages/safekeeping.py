"""The referee's backups, and his way out of a damaged file."""

from pathlib import Path

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, NotAllowed
from keelbook.web.context import club, hosted, is_referee
from keelbook.web.forms import posted, refuse, screen, text
from keelbook.web.salvaged_files import damage_of, salvage_beside, salvaged_from
from ledger.text.language import _

page = Blueprint("safekeeping", __name__)


@page.before_request
def referee_only() -> None:
    if not is_referee():
        raise NotAllowed(_("Only the referee may do that."))
    if hosted() and request.method == "POST":
        raise NotAllowed(_("Here, the files and their backups are in the hands of whoever runs this server."))


@page.app_template_global()
def backup_failures() -> list[str]:
    failures = club().backup_failures if is_referee() else []
    if failures and hosted():
        return [_("The server could not make a backup. Tell whoever runs it.")]
    return failures


@page.route("/backups", methods=["GET", "POST"])
def backups() -> ResponseReturnValue:
    if posted():
        try:
            club().set_backup_folder(_folder())
            return redirect(url_for(".backups"), 303)
        except KeelbookError as error:
            refuse(error, at="folder")
    return screen("hosted_backups.html" if hosted() else "backups.html", backups=club().backups())


def _folder() -> Path | None:
    if not (typed := text("folder")):
        return None
    folder = Path(typed.strip('"'))  # Windows copies a path with quotes around it.
    if not (folder.is_absolute() or typed.startswith("~")):
        raise InvalidInput(_("Give the folder's whole path, as the file manager shows it."))
    return folder


@page.post("/salvage")
def salvage() -> ResponseReturnValue:
    path, host = club().path, current_app.extensions.get("host")
    if not damage_of(path):
        return redirect(url_for("front.campaign"), 303)
    if host and "salvaged" in request.form:
        host.open(salvaged_from(path).get(request.form["salvaged"]) or abort(404))
        return redirect(url_for("front.campaign"), 303)
    return render_template("damaged.html", saved=salvage_beside(path), can_open=bool(host))
