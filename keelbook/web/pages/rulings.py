"""The rulings in force, and what another reading would make of the campaign."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from commands.engine.field_words import CALLED, is_missing
from exports.sheet.side_by_side import what_if_rows
from keelbook import InvalidInput
from keelbook.typed import whole_number
from keelbook.web.context import club
from keelbook.web.forms import filled, form_inputs, refuse, screen, text
from keelbook.web.forms.reviewing import review, save_reviewed
from ledger.text.language import _

page = Blueprint("rulings", __name__)


@page.get("/rulings")
def rulings() -> ResponseReturnValue:
    return screen("rulings.html", rulings=club().rules().rulings)


@page.route("/rulings/<ruling_id>/<reading_id>", methods=["GET", "POST"])
def what_if(ruling_id: str, reading_id: str) -> ResponseReturnValue:
    known = {(each.id.value, one.id): (each, one) for each in club().rules().rulings for one in each.readings}
    ruling, reading = known.get((ruling_id, reading_id)) or abort(404)
    asked = form_inputs().get("since", request.args.get("since", "")).strip()
    since = whole_number(asked) if asked else None
    entry = request.args.get("entry", type=int)
    reason = text("reason") or _("What if")
    command = filled(do="ruling", id=ruling_id, reading=reading_id, reason=reason, since=since)
    seen = review([command], for_anybody=True)
    if text("action") == "save" and seen.ready and not text("reason"):
        refuse(InvalidInput(is_missing(CALLED["reason"])), at="reason")
    elif done := save_reviewed(
        seen, then=url_for("entry.card_page", n=entry) if entry else url_for(".rulings")
    ):
        return done
    return screen(
        "what_if.html",
        ruling=ruling,
        reading=reading,
        since=since,
        entry=entry,
        seen=seen,
        what_if_rows=what_if_rows,
    )
