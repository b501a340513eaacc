"""The pages that need no campaign: beginning one, choosing among those kept, and saying who is reading."""

from attrs import evolve
from flask import Flask, abort, render_template, request
from flask.typing import ResponseReturnValue

from keelbook import Campaign, InvalidInput, KeelbookError, Refused
from keelbook.demo import demo_commands
from keelbook.phone import PlayersCopy
from keelbook.serve.browser import arrivals
from keelbook.serve.browser.device import Device, for_a_browser
from keelbook.serve.browser.shelf import Held
from keelbook.web import create_bare_app
from keelbook.web.backups_page import BackupsPage
from keelbook.web.keyring import LONGEST_NAME
from keelbook.web.pages import basics
from keelbook.web.pages.merging import LARGEST_COPY
from ledger.text.language import N_, _

REFEREE, NEWCOMER = "referee", "newcomer"
DEMO = "(demo).keelbook"
"""No name that a person gives comes out as this."""


def create_start_app(device: Device) -> Flask:
    """No other site can post here: the service worker passes on only what the shell's own frame asks."""
    app = create_bare_app((), lambda message: _page(device, refusal=message))
    app.jinja_env.globals["N_"] = N_
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_COPY
    app.add_url_rule("/lang/<language>", view_func=basics.speak)
    for rule, view, methods in (
        ("/start/", _start, ["GET"]),
        ("/start/new", _new, ["POST"]),
        ("/start/demo", _demo, ["POST"]),
        ("/start/open", arrivals.open_file, ["GET", "POST"]),
        ("/start/arrival", arrivals.decide, ["GET", "POST"]),
        ("/start/show", _show, ["POST"]),
        ("/start/remove", _remove, ["GET", "POST"]),
        ("/start/seat", _take_a_seat, ["POST"]),
        ("/start/saved", _saved, ["POST"]),
        ("/start/backups", _backups, ["GET", "POST"]),
        ("/start/not-stored", _not_stored, ["GET"]),
    ):
        app.add_url_rule(rule, view_func=view, methods=methods, defaults={"device": device})
    # With no campaign, every other address leads to the choice.
    app.add_url_rule("/", "front.campaign", lambda _any="": device.go_to("/start/"))
    app.add_url_rule("/<path:_any>", "front.campaign")
    return for_a_browser(app)


def _page(device: Device, **values: object) -> str:
    return render_template("device.html", device=device, **{"refusal": None} | values)


def _start(device: Device) -> str:
    return _page(device)


def _new(device: Device) -> ResponseReturnValue:
    name = request.form.get("name", "")
    return _begun(device, Campaign.create(device.shelf.free_path(name), name=name))


def _demo(device: Device) -> ResponseReturnValue:
    if demo := next((each for each in device.shelf.held if each.file == DEMO), None):
        device.show(demo)
        return device.go_to("/")
    return _begun(device, Campaign.create(device.shelf.folder / DEMO, demo_commands(), name=_("Tortuga")))


def _begun(device: Device, campaign: Campaign) -> ResponseReturnValue:
    device.show(device.shelf.note_saved(device.shelf.add(campaign, referee=True), campaign), campaign)
    return device.go_to("/")


def _chosen(device: Device) -> Held:
    return device.shelf.with_id(request.values.get("campaign", "")) or abort(404)


def _show(device: Device) -> ResponseReturnValue:
    device.show(_chosen(device))
    return device.go_to("/")


def _remove(device: Device) -> ResponseReturnValue:
    held = _chosen(device)
    if request.method == "GET":
        try:
            with Campaign(device.shelf.path_of(held)) as campaign:
                only_here: int | None = held.only_here(campaign)
        except KeelbookError:
            only_here = None
        return render_template("device_removing.html", device=device, held=held, only_here=only_here)
    if held == device.held:
        device.close()
    device.shelf.remove(held)
    if device.shelf.held and not device.site:
        device.show(device.held)
    return device.go_to("/start/")


def _take_a_seat(device: Device) -> ResponseReturnValue:
    site, held, chosen = device.site or abort(404), device.held, request.form.get("warband", "")
    if request.form.get("campaign") != held.campaign:
        raise Refused(_("That form was for another campaign."))
    if not held.referee and held.only_here(site.campaign):
        raise Refused(_("First send your entries to the referee, and open the club's file that has them."))
    if chosen == REFEREE:
        held = held if held.referee else device.shelf.note_saved(held, site.campaign)
        device.shelf.put(evolve(held, referee=True, player=None))
    else:
        warband = None if chosen == NEWCOMER else site.campaign.sheet(chosen)
        known = (_player_of(site.campaign, warband.id) or warband.warband)[:LONGEST_NAME] if warband else ""
        if not (name := request.form.get("name", "").strip() or known):
            raise InvalidInput(_("Give your name. It signs what you record."))
        link = site.keyring.named(name) or site.keyring.invite(name)
        site.keyring.bind(link, warband.id if warband else None)
        if held.referee:
            PlayersCopy.begin(site.campaign)
        device.shelf.put(evolve(held, referee=False, player=link.name))
    return device.go_to("/")


def _player_of(campaign: Campaign, warband: str) -> str | None:
    return next(row.player for row in campaign.finale().standings if row.id == warband)


def _saved(device: Device) -> ResponseReturnValue:
    """The shell says so once a file has really left the browser."""
    if device.site and request.args.get("checkpoint") == device.site.campaign.checkpoint():
        device.shelf.note_saved(device.held, device.site.campaign)
    return "", 204


def _backups(device: Device) -> ResponseReturnValue:
    """Of the referee's file, if it is too damaged to open. A player's would not match what he has sent."""
    if not (device.trouble and device.held.referee):
        return device.go_to("/")
    if "replaced" in request.args:
        device.show(device.held)
        return device.go_to("/")
    page = BackupsPage(
        device.shelf.path_of(device.held), f"{device.mount}/start/backups", "bare.html", lambda _done: None
    )
    return page.answer(back=f"{device.mount}/start/")


def _not_stored(device: Device) -> ResponseReturnValue:
    address, is_full = device.not_stored_at
    return render_template("device_not_stored.html", device=device, address=address, is_full=is_full), 507
