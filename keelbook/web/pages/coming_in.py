"""Coming in by a secret link."""

from flask import Blueprint, redirect, session, url_for
from flask.typing import ResponseReturnValue

from keelbook import NotAllowed
from keelbook.web.context import at_the_laptop, checkpoint, link, site
from keelbook.web.forms import posted, screen
from keelbook.web.pages.front import front_page
from ledger.text.language import _

page = Blueprint("coming_in", __name__)


@page.route("/in/<token>", methods=["GET", "POST"])
def come_in(token: str) -> ResponseReturnValue:
    """The link stays in the address, so that "Open in Safari" carries it out of a scanner's own browser."""
    if not (wanted := site().keyring.find(token)):
        raise NotAllowed(_("This link is wrong or was revoked. Ask the referee for a new one."))
    if wanted.spectator and link():  # It goes round the club's chat, and must not cost a player his own.
        return redirect(url_for("front.campaign"))
    if link() not in (None, wanted) and not wanted.referee and not posted():
        return screen("changing_links.html", wanted=wanted)
    session["link"], session.permanent = token, True
    if posted():
        return redirect(url_for(".come_in", token=token), 303)
    if wanted.referee and at_the_laptop():  # The whole room looks at this screen.
        return redirect(url_for("front.campaign"))
    checkpoint()  # The guards took none, since a referee must get in to a damaged file.
    return front_page(at_a_link=True)
