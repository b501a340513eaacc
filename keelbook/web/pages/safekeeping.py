"""The referee's backups, and his way out of a damaged file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, NotAllowed, PutBack, StorageError
from keelbook.web.backups_page import BackupsPage
from keelbook.web.context import checkpoint, club, hosted, is_referee, site
from keelbook.web.files import damage_of, salvage_beside, salvaged_from
from keelbook.web.forms import form_inputs, posted, refuse, submission, text
from ledger.text.language import _

page = Blueprint("safekeeping", __name__)


@page.before_request
def referee_only() -> None:
    if not is_referee():
        raise NotAllowed(_("Only the referee may do that."))


def _not_on_a_host() -> None:
    if hosted():
        raise NotAllowed(_("Here, the files are in the hands of whoever runs this server."))


@page.app_template_global()
def backup_failures() -> list[str]:
    failures = club().backup_failures if is_referee() else []
    if failures and hosted():
        return [_("The server could not make a backup. Tell whoever runs it.")]
    return failures


@page.route("/backups", methods=["GET", "POST"])
def backups() -> ResponseReturnValue:
    with suppress(StorageError):  # The page is the way out of a damaged file too.
        checkpoint()
    if posted() and "backup" not in request.args:
        _not_on_a_host()
        try:
            club().set_backup_folder(_folder())
            return redirect(url_for(".backups"), 303)
        except KeelbookError as error:
            refuse(error, at="folder")
    view = BackupsPage(club().path, url_for(".backups"), "base.html", _mend_links, _shut)
    shown = make_response(view.answer())
    if problem := submission().problem:
        shown.status_code = problem.status
    return shown


@contextmanager
def _shut() -> Iterator[None]:
    with site().writing:
        club().close()
        yield


def _mend_links(done: PutBack) -> None:
    site().keyring.follow(done.warbands_before, done.warbands_after)


def _folder() -> Path | None:
    if not (typed := text("folder")):
        return None
    folder = Path(typed.strip('"'))  # Windows copies a path with quotes around it.
    if not (folder.is_absolute() or typed.startswith("~")):
        raise InvalidInput(_("Give the folder's whole path, as the file manager shows it."))
    return folder


@page.post("/salvage")
def salvage() -> ResponseReturnValue:
    _not_on_a_host()
    path, laptop = club().path, current_app.extensions.get("laptop")
    if not damage_of(path):
        return redirect(url_for("front.campaign"), 303)
    if laptop and "salvaged" in form_inputs():
        laptop.open(salvaged_from(path).get(form_inputs()["salvaged"]) or abort(404))
        return redirect(url_for("front.campaign"), 303)
    return render_template("damaged.html", saved=salvage_beside(path), can_open=bool(laptop))
