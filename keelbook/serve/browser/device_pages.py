"""What the edition adds to a campaign's pages: what exists only here, and a player's letters."""

from typing import Any, cast

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands.letters.text import ONE_MESSAGE
from keelbook import KeelbookError, Sheet, Stale
from keelbook.phone import PlayersCopy, Verdict
from keelbook.serve.browser.shelf import Held
from keelbook.web.addresses import mount
from keelbook.web.context import (
    author,
    checkpoint,
    checkpoint_taken,
    club,
    next_games,
    own_warband,
    player,
    sheets,
)
from keelbook.web.forms import posted, refuse, screen, text
from keelbook.web.forms.commands import digest
from keelbook.web.pages.downloads import RESTORABLE
from keelbook.web.pages.waiting import chat_sent
from ledger.text.language import _

page = Blueprint("device", __name__)
ONCE_SAVED = "Keelbook-Once-Saved"
"""The header of a download that holds the whole campaign. The shell posts to its address once it is saved."""


@page.app_template_global()
def held() -> Held:
    return cast("Held", current_app.extensions["device"].held)


@page.app_template_global()
def entries_only_here() -> int:
    return held().only_here(club())


@page.app_template_global()
def players_copy() -> PlayersCopy:
    return PlayersCopy(club())


@page.app_template_global()
def open_turn() -> int:
    return next_games().turn


@page.app_template_global()
def warband_sheets() -> list[Sheet]:
    return sheets()


@page.app_template_global()
def start_page(name: str = "") -> str:
    return f"{mount()}/start/{name}"


@page.after_app_request
def mark_a_whole_copy(response: Response) -> Response:
    arguments: dict[str, Any] = request.view_args or {}
    if (
        request.endpoint == "downloads.campaign_file"
        and arguments["name"] in RESTORABLE
        and response.status_code == 200
    ):
        response.headers[ONCE_SAVED] = f"/start/saved?checkpoint={checkpoint_taken()}"
    return response


@page.get("/seat")
def seat() -> str:
    return render_template("device_seat.html")


@page.route("/letter", methods=["GET", "POST"])
def letter() -> ResponseReturnValue:
    if not player():
        return redirect(url_for("waiting.tray" if held().referee else ".seat"))
    if request.method == "POST":
        players_copy().mark_sent(request.form.get("mark", ""))
        return redirect(url_for(".letter", how=request.form.get("how")), 303)
    outbox = players_copy().outbox(own_warband())
    return render_template("device_letter.html", outbox=outbox, is_long=len(outbox.text) > ONE_MESSAGE)


@page.route("/letter/rival", methods=["GET", "POST"])
def rivals_letter() -> ResponseReturnValue:
    if not player():
        return redirect(url_for(".letter"))
    file, letters, shown = None, [], None
    try:
        if posted():
            file, chat = chat_sent()
            letters, shown = players_copy().rivals_letters(chat), digest(chat, checkpoint())
            if text("action") == "take" and any(each.verdict is Verdict.READY for each in letters):
                if text("shown") != shown:
                    raise Stale(
                        _("Nothing is recorded yet: the form changed after its preview. Here is the new one.")
                    )
                players_copy().take_rivals_letters(chat, author(), checkpoint())
                return redirect(url_for(".letter", how="taken"), 303)
    except KeelbookError as error:
        refuse(error, at=None if letters else "chat")
    return screen("device_rival.html", file=file, letters=letters, shown=shown)


@page.post("/letter/read")
def dismiss() -> ResponseReturnValue:
    players_copy().dismiss()
    return redirect(url_for("front.campaign"), 303)
