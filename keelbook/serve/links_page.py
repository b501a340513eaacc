"""The referee hands out links. On the laptop he also lets phones in, and on a host chooses who may read."""

from collections.abc import Callable

from flask import Blueprint, abort, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, Stale
from keelbook.serve.new_links import form_key, new_links, qr
from keelbook.web.context import club, hosted, is_referee, link, sheets, site
from keelbook.web.files import in_onedrive
from keelbook.web.forms import posted, refuse, screen, text
from keelbook.web.forms.commands import digest
from keelbook.web.keyring import Link
from ledger.errors import NotAllowed
from ledger.text.language import _

page = Blueprint("links", __name__)


@page.route("/links", methods=["GET", "POST"])
def links() -> ResponseReturnValue:
    if not is_referee():
        raise NotAllowed(_("Only the referee may do that."))
    action = request.form.get("action")
    # The first press of Revoke only brings the page back with a question.
    if posted() and not (action == "revoke" and _named_by_the_form()):
        try:
            made = _change(action)
            return redirect(url_for(".links", made=made, _anchor=made and "made"), 303)
        except KeelbookError as error:
            if not posted("invite") and not posted("phones"):
                raise
            refuse(error)
    keyring = site().keyring
    new = new_links(request.script_root).take(request.args.get("made", ""))
    if new and new.referee and (own := link()) and own == keyring.find(new.token):
        keyring.keep_one_referee(own)
    return screen(
        "links.html",
        laptop=current_app.extensions.get("laptop"),
        room=site().room,
        origin=site().room or request.host_url.rstrip("/"),
        synced=not hosted() and in_onedrive(club().path),
        keyring=keyring,
        new=new if new and keyring.find(new.token) else None,
        warbands=[(sheet.id, sheet.warband) for sheet in sheets()],
        retired={sheet.id: sheet.warband for sheet in sheets(retired=True) if sheet.retired},
        qr=qr,
    )


def _chosen_warband() -> str | None:
    return club().sheet(chosen).id if (chosen := text("warband")) else None


def _change(action: str | None) -> str | None:
    """Returns the key under which a new link waits to be shown."""
    keyring = site().keyring
    makers: dict[str | None, Callable[[], Link]] = {
        "invite": lambda: keyring.invite(text("name") or "", _chosen_warband()),
        "renew": lambda: keyring.renew(_held()),
        "replace": _successor,
    }
    if hosted():
        makers["spectators"] = _first_spectators_link
    if action in makers:
        key = digest(form_key(), action, text("name"), text("warband"))
        new = new_links(request.script_root).make(key, makers[action])
        if new and new.referee and keyring.find(new.token):
            session["link"] = new.token
        return key
    if action == "bind":
        keyring.bind(_held(), _chosen_warband())
    elif action in ("revoke", "revoke-now"):  # The first gets here only if its link is gone.
        _revoke()
    elif action in ("open", "shut") and (laptop := current_app.extensions.get("laptop")):
        laptop.choose_phones(action == "open")
    elif action in ("public", "private") and hosted():
        keyring.set_public(action == "public")
    else:
        abort(400)
    return None


def _revoke() -> None:
    keyring = site().keyring
    if held := _named_by_the_form():
        keyring.revoke(held)
    elif keyring.named(text("player") or "") or (posted("spectators") and _spectators()):
        raise _changed_since()


def _named_by_the_form() -> Link | None:
    """Not by its holder's name, so that an old form cannot touch the link that has taken its place."""
    links = site().keyring.links
    return next((each for each in links if each.token == text("link") and not each.referee), None)


def _held() -> Link:
    if held := _named_by_the_form():
        return held
    raise _changed_since()


def _changed_since() -> KeelbookError:
    return InvalidInput(_("That link has been renewed or revoked since. Open the page of links again."))


def _spectators() -> bool:
    return any(each.spectator for each in site().keyring.links)


def _first_spectators_link() -> Link:
    if _spectators():
        raise Stale(_("The spectators already have a link. Open the page of links again to renew it."))
    return site().keyring.add(None, spectator=True)


def _successor() -> Link:
    """The old link holds until this browser comes back with the new one: a lost reply locks nobody out."""
    if not (own := link()) or own.token != text("link"):
        raise _changed_since()
    return site().keyring.add(None, referee=True)
