"""This machine's addresses, and waitress listening on them. Nothing here sends a packet."""

import errno
import logging
import socket
import threading
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import ifaddr
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from keelbook import Refused
from keelbook.serve.bodies import parser_asking
from ledger.text.language import _
from ledger.text.system_errors import cause_of

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 90
"""Longer than a document may take to typeset, and shorter than the service's TimeoutStopSec."""
VIRTUAL = ("docker", "br-", "veth", "virbr", "virtual", "vmware", "vmnet", "vpn", "tun", "tap-", "wireguard")


def lan_addresses() -> list[str]:
    """The IPv4 address of every interface, the likeliest to be the room's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not at_home, str(address)))
    return list(dict.fromkeys(address for *_rank, address in sorted(found)))


def bind(address: str, port: int) -> socket.socket:
    """Not left to waitress, whose SO_REUSEADDR lets two servers share a port on Windows."""
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is busy. Keelbook may be running in another window; if not, choose a --port.",
                port=port,
            )
        else:
            place = f"{address}:{port}"
            message = _("Keelbook cannot listen on {place}: {cause}.", place=place, cause=cause_of(error))
        raise Refused(message) from error


def bind_each(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """Windows also lists the address of an adapter that is unplugged, so one failure is not the end."""
    sockets, failure = [], Refused(_("This computer is on no network. Join the room's Wi-Fi and try again."))
    for address in addresses:
        try:
            sockets.append(bind(address, port))
        except Refused as error:
            failure = error
    if not sockets:
        raise failure
    return sockets


class Listener:
    """Serves from its own threads until it is closed."""

    def __init__(
        self,
        app: WSGIApplication,
        sockets: list[socket.socket],
        may_upload: Callable[[WSGIEnvironment], bool] = lambda _request: True,
        **settings: Any,
    ) -> None:
        """`may_upload` is given only a request's path and cookies. `settings` are waitress's."""
        logging.getLogger("waitress").setLevel(logging.ERROR)  # It warns whenever a request has to queue.
        self._channels: dict[Any, Any] = {}
        self._stopping = stopping = threading.Event()

        class Channel(HTTPChannel):
            parser_class = parser_asking(may_upload)

            def readable(self) -> bool:
                return not stopping.is_set() and super().readable()

        settings.setdefault("connection_limit", 400)  # A browser keeps up to six open.
        self._server = create_server(app, map=self._channels, sockets=sockets, **settings)
        servers: list[Any] = [each for each in self._channels.values() if isinstance(each, BaseWSGIServer)]
        for server in servers:
            server.channel_class = Channel
        self._pull = servers[0].trigger
        self._loop = threading.Thread(target=self._server.run, daemon=True)
        self._loop.start()

    def finish(self, seconds: float = STOP_SECONDS) -> None:
        """Reads no new request, and waits until those that it has read are answered."""
        self._stopping.set()
        deadline = time.monotonic() + seconds
        while self._is_busy() and time.monotonic() < deadline:
            time.sleep(0.02)

    def _is_busy(self) -> bool:
        channels = (each for each in list(self._channels.values()) if isinstance(each, HTTPChannel))
        return any(each.requests or each.total_outbufs_len for each in channels)

    def close(self, seconds: float = STOP_SECONDS) -> None:
        """Lets the requests under way finish, then drops every connection."""
        self.finish(seconds)
        self._server.task_dispatcher.shutdown(timeout=1)
        with self._pull.lock:  # Else a loop that is already awake closes the trigger before it is pulled.
            self._pull.thunks.append(lambda: wasyncore.close_all(self._channels))
            self._pull.pull_trigger()
        self._loop.join(5)


def wait_for_ctrl_c() -> None:
    while True:
        time.sleep(60)  # On Windows, Ctrl+C interrupts a sleep but not a wait on a lock.
