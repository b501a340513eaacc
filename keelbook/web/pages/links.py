"""The referee hands out links, and lets phones in."""

from typing import TYPE_CHECKING

from flask import Blueprint, abort, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, NotAllowed
from keelbook.web.config import remember
from keelbook.web.context import club, hosted, is_referee, sheets, site
from keelbook.web.files import in_onedrive
from keelbook.web.forms import posted, refuse, screen, text
from keelbook.web.handouts import qr
from keelbook.web.hosted_links import asks_to_revoke, chosen_warband, hosted_links
from keelbook.web.keyring import Link
from ledger.text.language import _

if TYPE_CHECKING:
    from keelbook.serve.laptop.running import Host

page = Blueprint("links", __name__)


@page.route("/links", methods=["GET", "POST"])
def links() -> ResponseReturnValue:
    if not is_referee():
        raise NotAllowed(_("Only the referee may do that."))
    if hosted():
        return hosted_links()
    if posted() and not (asks_to_revoke() and _player()):
        try:
            _change(action := request.form.get("action"))
            made = url_for(".links", made=1, _anchor="made")
            return redirect(made if action == "invite" else url_for(".links"), 303)
        except KeelbookError as error:
            if not posted("invite") and not posted("phones"):
                raise
            refuse(error)
    return screen(
        "links.html",
        host=_host(),
        room=site().room,
        origin=site().room or request.host_url.rstrip("/"),
        keyring=site().keyring,
        warbands=[(sheet.id, sheet.warband) for sheet in sheets()],
        retired={sheet.id: sheet.warband for sheet in sheets(retired=True) if sheet.retired},
        synced=in_onedrive(club().path),
        qr=qr,
    )


def _host() -> "Host | None":
    return current_app.extensions.get("host")


def _change(action: str | None) -> None:
    keyring = site().keyring
    if action == "invite":
        keyring.invite(text("name") or "", chosen_warband())
    elif action == "bind":
        keyring.bind(_player(), chosen_warband())
    elif action == "revoke-now":
        keyring.revoke(_player())
    elif action == "replace":
        session["link"] = keyring.renew(keyring.referee).token
    elif action in ("open", "shut") and (host := _host()):
        host.let_phones_in(action == "open")
        remember(phones=action == "open")
    else:
        abort(400)


def _player() -> Link:
    if found := site().keyring.named(text("player") or ""):
        return found
    raise InvalidInput(_("That player has no link any more."))
