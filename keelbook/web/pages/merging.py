"""Merging another copy of the campaign, as after a night with no internet. It is the referee's alone."""

from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from keelbook import KeelbookError, Merge, Stale
from keelbook.web.context import author, club, hosted, is_referee, site
from keelbook.web.forms import form_inputs, posted, refuse, screen, text, ticked
from keelbook.web.forms.uploads import Upload, upload
from keelbook.web.sizes import check_room_to_record
from ledger.text.language import _

page = Blueprint("merging", __name__)

LARGEST_COPY = 45 * 2**20
"""The most that any page takes. A server keeps no more of a request."""
_ANSWER = "decide."


@page.url_value_preprocessor
def allow_a_whole_campaign(_endpoint: str | None, _values: object) -> None:
    """It runs before the guards, which are the first to read the form."""
    if is_referee():
        request.max_content_length = LARGEST_COPY


@page.errorhandler(RequestEntityTooLarge)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    if not is_referee():
        return render_template("trouble.html", message=_("Only the referee may do that.")), 403
    size = LARGEST_COPY >> 20
    message = (
        _("This page takes at most {size} MB. Send a larger file to whoever runs this server.", size=size)
        if hosted()
        else _("This page takes at most {size} MB. Use 'keelbook merge' in a terminal.", size=size)
    )
    return render_template("trouble.html", message=message), 413


@page.route("/merge", methods=["GET", "POST"])
def merge_copy() -> ResponseReturnValue:
    if posted() and not is_referee():
        abort(403)
    file, merge, shown = None, None, None
    try:
        if posted():
            check_room_to_record()
            file = upload()
            with site().writing, TemporaryDirectory(prefix="keelbook-merge-") as folder:
                (path := Path(folder, "other")).write_bytes(file.content)
                now = club().checkpoint()
                merge = _preview(path, file, now)
                shown = sha256(repr((file.token, now, merge.decided)).encode()).hexdigest()
                if text("action") == "save" and shown == text("previewed") and not merge.questions:
                    answers = {each.id: str(each.answer) for each in merge.decided}
                    merge = club().merge(
                        path, name=file.name, decide=answers, by=author(), by_link=True, expect=now
                    )
                    return redirect(url_for("front.campaign", recorded=f"{merge.entry}-{merge.entry}"), 303)
    except KeelbookError as error:
        refuse(error, at=None if isinstance(error, Stale) else "file")
    return screen("merge.html", file=file, merge=merge, shown=shown, now=club().checkpoint())


def _preview(path: Path, file: Upload, now: str) -> Merge:
    """Answers count only for the file and the campaign for which they were given."""
    same = (file.token, now) == (text("kept"), text("asked_at"))
    given = {
        key.removeprefix(_ANSWER): value for key, value in form_inputs().items() if key.startswith(_ANSWER)
    }
    given = {key: choice for key, choice in given.items() if choice}
    prefer = ["keep"] if same and ticked("keep_all") else []
    return club().merge(
        path, name=file.name, dry_run=True, decide=given if same else {}, prefer=prefer, expect=now
    )


@page.get("/offline")
def night_away() -> ResponseReturnValue:
    if not hosted():
        return redirect(url_for("merging.merge_copy"))
    if not is_referee():
        abort(403)
    return render_template("offline.html")
