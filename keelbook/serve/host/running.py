"""Starting the host, and what its terminal says."""

import signal
import sys
from contextlib import closing, suppress
from pathlib import Path

import click

from keelbook.serve import network
from keelbook.serve.host.bodies import channel_asking
from keelbook.serve.host.clubs import Clubs
from keelbook.serve.host.door import Door
from keelbook.serve.host.logs import logging_without_links
from keelbook.serve.host.operator_key import OperatorKey
from keelbook.serve.laptop.starting import wait_for_ctrl_c
from ledger.text.language import _

THREADS = 256
"""Nearly all of them only ever wait. Several times what one campaign's share lets it hold."""
CONNECTIONS = 900
LARGEST_HEADERS = 64 * 2**10
SWITCH_INTERVAL = 0.0005
"""Seconds. A page gives way at each read of its file, and by default waits ten times as long to go on."""


def listen(door: Door, port: int) -> tuple[network.Listener, int]:
    """On the loopback alone. Only a proxy there may say who the client is."""
    socket = network.bind(network.LOOPBACK, port)
    listener = network.Listener(
        door,
        [socket],
        channel_asking(door.may_upload),
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,  # The default cannot watch a file descriptor above 1,023.
        max_request_header_size=LARGEST_HEADERS,
        trusted_proxy=network.LOOPBACK,
        trusted_proxy_headers="x-forwarded-for",
    )
    return listener, socket.getsockname()[1]


def show_new_link(folder: Path, url: str) -> None:
    link = f"{url}/operator/{OperatorKey(folder).renew()}"
    click.echo(_("The operator's link, which is shown only this once: {link}", link=link))


def host(folder: Path, url: str, port: int, *, may_show_link: bool) -> None:
    key = OperatorKey(folder)
    sys.setswitchinterval(SWITCH_INTERVAL)
    with logging_without_links(), closing(Clubs(folder)) as clubs:
        listener, port = listen(Door(clubs, key, url), port)
        with closing(listener), suppress(KeyboardInterrupt):
            for stop in (signal.SIGTERM, signal.SIGINT):  # A shell's background job would ignore SIGINT.
                signal.signal(stop, signal.default_int_handler)
            if may_show_link and not key.has_link:
                show_new_link(folder, url)
            place = f"{network.LOOPBACK}:{port}"
            click.echo(_("Listening on {place}, for a proxy at {url}.", place=place, url=url))
            wait_for_ctrl_c()
    click.echo(_("Keelbook has stopped."))
