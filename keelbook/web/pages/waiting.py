"""One thing in the referee's tray: he sees what it would do, and records or declines it."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from keelbook import NameInUse, SameGame
from keelbook.web.context import club
from keelbook.web.forms import filled, posted, screen, submit, text
from keelbook.web.forms.reviewing import review

page = Blueprint("waiting", __name__)


@page.route("/waiting/<int:n>", methods=["GET", "POST"])
def waiting(n: int) -> ResponseReturnValue:
    if not (asked := next((each for each in club().waiting() if each.entry == n), None)):
        return redirect(url_for("entry.card_page", n=n), 303)
    front = url_for("front.campaign")
    decline = filled(do="decline", entry=n, reason=text("reason"))
    if posted("decline") and (done := submit([decline], then=front)):
        return done
    seen = review(asked.commands, for_anybody=True)
    for taken in seen.doubts_of(NameInUse):  # The form's "Battle 3" may have gone to another table since.
        seen = review(taken.answered(asked.commands), for_anybody=True)
    if posted("take") and (done := seen.save(then=front)):
        return done
    return screen("waiting.html", asked=asked, seen=seen, twins=seen.doubts_of(SameGame))
