"""Starting the host, and what its terminal says."""

from contextlib import closing, suppress
from pathlib import Path

import click

from keelbook.web import network
from keelbook.web.hosting.clubs import Clubs
from keelbook.web.hosting.door import Door
from keelbook.web.hosting.operator_key import OperatorKey
from keelbook.web.serving import wait_for_ctrl_c
from ledger.text.language import _

THREADS = 32


def listen(door: Door, port: int) -> tuple[network.Listener, int]:
    """On the loopback alone. Only a proxy there may say who the client is."""
    socket = network.bind(network.LOOPBACK, port)
    listener = network.Listener(
        door,
        [socket],
        threads=THREADS,
        trusted_proxy=network.LOOPBACK,
        trusted_proxy_headers="x-forwarded-for",
    )
    return listener, socket.getsockname()[1]


def show_new_link(folder: Path, url: str) -> None:
    link = f"{url}/operator/{OperatorKey(folder).renew()}"
    click.echo(_("The operator's link, which is shown only this once: {link}", link=link))


def host(folder: Path, url: str, port: int, *, may_show_link: bool) -> None:
    key = OperatorKey(folder)
    with closing(Clubs(folder)) as clubs:
        listener, port = listen(Door(clubs, key, url), port)
        with closing(listener), suppress(KeyboardInterrupt):
            if may_show_link and not key.has_link:
                show_new_link(folder, url)
            place = f"{network.LOOPBACK}:{port}"
            click.echo(_("Listening on {place}, for a proxy at {url}.", place=place, url=url))
            wait_for_ctrl_c()
    click.echo(_("Keelbook has stopped."))
