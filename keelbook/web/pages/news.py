"""What others have recorded about a player's warband, until he marks it as read."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from keelbook import Stale
from keelbook.web.context import club, own_warband, player, site
from keelbook.web.forms import form_inputs, posted, refuse, screen
from ledger.storage.seals import Checkpoint
from projections.record.news import Unread

page = Blueprint("news", __name__)
ON_THE_FRONT, ON_ITS_PAGE = 5, 200


@page.app_template_global()
def unread(most: int = ON_THE_FRONT) -> Unread | None:
    """None for a reader who has no warband."""
    if not (reader := player()) or not (warband := own_warband()):
        return None
    mark = site().keyring.read_marks.of(reader.name, warband)
    return club().unread(warband, reader.name, mark, most=most)


@page.route("/news", methods=["GET", "POST"])
def news() -> ResponseReturnValue:
    if posted():
        try:
            _mark_as_read(Checkpoint.read(form_inputs().get("seen", "")))
            return redirect(url_for("front.campaign"), 303)
        except Stale as error:
            refuse(error)
    return screen("news.html", news=unread(ON_ITS_PAGE))


def _mark_as_read(seen: Checkpoint) -> None:
    """Only as far as the page had shown. A page left open on another device cannot move the mark back."""
    if not (reader := player()) or not (warband := own_warband()):
        return
    marks = site().keyring.read_marks
    with site().writing:
        club().news(str(seen), ())  # Refuses a page that showed another copy of the file.
        mark = marks.of(reader.name, warband)
        if (
            not mark
            or Checkpoint.read(mark).entry < seen.entry
            or club().unread(warband, reader.name, mark, most=0).lost_place
        ):
            marks.put(reader.name, warband, str(seen))
