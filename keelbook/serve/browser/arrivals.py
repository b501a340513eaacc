"""A file that is opened on the device. Only a newer file of a player's club replaces anything unasked."""

import shutil
from pathlib import Path

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from keelbook import Campaign, InvalidInput, Stale
from keelbook.phone import Arrival, PlayersCopy, Relation
from keelbook.putting_back import put_in_its_place
from keelbook.serve.browser.device import Device, Incoming
from keelbook.web.files import take_in_upload
from keelbook.web.keyring import Keyring
from keelbook.web.pages.merging import LARGEST_COPY
from ledger.text.language import _


def open_file(device: Device) -> ResponseReturnValue:
    if request.method == "GET":
        return device.go_to("/start/")
    device.incoming = incoming = _checked()
    if not (held := device.shelf.with_id(incoming.campaign)):
        return device.go_to("/start/arrival") if device.site else _keep_beside(device, incoming, None)
    if held != device.held:
        device.show(held)
    if device.site and not held.referee and (arrival := _catch_up(device, incoming)).replaced:
        return _caught_up(device, arrival)
    return device.go_to("/start/arrival")


def _checked() -> Incoming:
    try:
        sent = request.files.get("file")
    except RequestEntityTooLarge:
        raise InvalidInput(_("That file is too large: at most {size} MB.", size=LARGEST_COPY >> 20)) from None
    if not (sent and sent.filename):
        raise InvalidInput(_("Choose a file."))
    incoming = Incoming(sent.filename)
    with take_in_upload(sent, incoming.path) as campaign:
        incoming.checkpoint = campaign.checkpoint()
        incoming.title = Path(incoming.name).stem if (name := campaign.name()) == incoming.path.stem else name
    return incoming


def decide(device: Device) -> ResponseReturnValue:
    """It shows what taking the file would do, and does that once it is confirmed."""
    if not (incoming := device.incoming):
        return device.go_to("/")
    held, site = device.held, device.site
    shown = f"{incoming.checkpoint} {site.campaign.checkpoint() if site else ''}"
    if (confirmed := request.method == "POST") and request.form.get("shown") != shown:
        raise Stale(_("The campaign has changed since that page was shown. Open the file again."))
    arrival = plan = None
    if site and not held.referee:
        anyway = confirmed and held.campaign == incoming.campaign
        if (arrival := _catch_up(device, incoming, anyway=anyway)).replaced:
            return _caught_up(device, arrival)
    if held.campaign != incoming.campaign:
        if confirmed:
            return _keep_beside(device, incoming, arrival)
    elif not arrival:
        if confirmed:
            return _replace(device, incoming)
        plan = put_in_its_place(device.shelf.path_of(held), incoming.path, None, dry_run=True)
    values = {"incoming": incoming, "held": held, "arrival": arrival, "plan": plan, "shown": shown}
    return render_template("device_arrival.html", device=device, **values)


def _catch_up(device: Device, incoming: Incoming, *, anyway: bool = False) -> Arrival:
    assert device.site
    link = device.held.link(device.site.keyring)
    copy = PlayersCopy(device.site.campaign)
    return copy.catch_up(incoming.path, *((link.warband, link.name) if link else (None, None)), anyway=anyway)


def _caught_up(device: Device, arrival: Arrival) -> ResponseReturnValue:
    assert device.site
    if link := device.held.link(device.site.keyring):
        device.site.keyring.bind(link, arrival.warband_id)
    device.incoming = None
    return device.go_to("/")


def _keep_beside(device: Device, incoming: Incoming, arrival: Arrival | None) -> ResponseReturnValue:
    """A player goes on into his club's next season as himself."""
    player = device.held.player if arrival and arrival.relation is Relation.NEXT_SEASON else None
    campaign = Campaign(shutil.move(incoming.path, device.shelf.free_path(incoming.title)))
    device.incoming = None
    PlayersCopy.begin(campaign)
    if player and arrival:
        keyring = Keyring.of(campaign)
        keyring.bind(keyring.named(player) or keyring.invite(player), arrival.warband_id)
    device.show(device.shelf.add(campaign, player=player), campaign)
    return device.go_to("/")


def _replace(device: Device, incoming: Incoming) -> ResponseReturnValue:
    """The referee's file, or anybody's that is damaged. The old one is kept among the backups."""
    device.close()
    try:
        put_in_its_place(device.shelf.path_of(device.held), incoming.path, None)
    finally:
        device.show(device.held)
    if device.site:
        device.shelf.note_saved(device.held, device.site.campaign)
        PlayersCopy.begin(device.site.campaign)
    device.incoming = None
    return device.go_to("/")
