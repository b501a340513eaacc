"""The running server: which campaign it shows, and whether phones can reach it."""

import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import RLock
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, url_for

from keelbook import Campaign
from keelbook.serve import network
from keelbook.serve.apps import create_laptop_app
from keelbook.serve.laptop.awake import KeepAwake
from keelbook.serve.laptop.last_launch import remember
from keelbook.serve.laptop.start_page import create_start_app, demo_path
from keelbook.web.context import Site
from keelbook.web.guards import LOOPBACK_NAMES
from keelbook.web.keyring import Keyring


class Laptop:
    def __init__(self, port: int, prepare: "Callable[[Laptop], None]" = lambda _laptop: None) -> None:
        """A page that is asked for while `prepare` opens a campaign waits for it."""
        self.phones: set[str] = set()
        """The addresses of the devices that have got through since phones were let in."""
        self._awake: KeepAwake | None = None
        self._lock = RLock()
        self._app: Flask | None = None
        self._lan: network.Listener | None = None
        self._addresses: list[str] = []
        self._start_token = secrets.token_urlsafe(16)
        self._start_app = create_start_app(self._start_token, self.open)
        local = network.bind(network.LOOPBACK, port)
        self.port: int = local.getsockname()[1]
        self.url = f"http://{network.LOOPBACK}:{self.port}"
        try:
            prepare(self)
        except BaseException:
            local.close()
            self._leave()
            raise
        self._local = network.Listener(self, [local])

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = None if environ["PATH_INFO"].startswith("/start/") else self._app
        return (app or self._start_app)(environ, start_response)

    def _from_the_room(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # The laptop reaches its own address through any firewall, so that proves nothing.
        if (device := environ["REMOTE_ADDR"]) not in self._addresses:
            self.phones.add(device)
        return self(environ, start_response)

    @property
    def stays_awake(self) -> bool:
        return bool(self._awake and self._awake.holds)

    @property
    def site(self) -> Site | None:
        return self._app.extensions["keelbook"] if self._app else None

    @property
    def start_link(self) -> str:
        return f"{self.url}/start/{self._start_token}"

    @property
    def link(self) -> str:
        """Where the referee comes in."""
        return f"{self.url}/in/{self.site.keyring.referee.token}" if self.site else self.start_link

    @property
    def rooms(self) -> list[str]:
        """The addresses that phones can open."""
        return [f"http://{each}:{self.port}" for each in self._addresses]

    def open(self, path: Path) -> str:
        """Shows this campaign from now on. Returns the referee's link."""
        with self._lock:
            campaign = Campaign(path)
            app = create_laptop_app(campaign, Keyring.of(campaign))
            app.extensions["laptop"] = self
            app.extensions["keelbook"].go_on_in = self._go_on_in
            # After a look at the demo, the choice is offered again.
            if path.resolve() != demo_path().resolve():
                remember(campaign=str(path.resolve()))
            if self.site:
                self.site.campaign.close()
            self._app = app
            self._tell_the_app()
            return self.link

    def _go_on_in(self, path: Path) -> str:
        """The referee's cookie holds in the next season, at whichever address he came in."""
        self.open(path)
        return url_for("front.campaign")

    def let_phones_in(self, wanted: bool) -> None:
        with self._lock:
            if wanted and not self._lan:
                sockets = network.bind_each(network.lan_addresses(), self.port)
                self._addresses, self.phones = [each.getsockname()[0] for each in sockets], set()
                self._tell_the_app()
                self._lan, self._awake = network.Listener(self._from_the_room, sockets), KeepAwake()
            elif self._lan and self._awake and not wanted:
                self._lan.close(seconds=1)  # The request that asks for this may be one of its own.
                self._awake.close()
                self._lan, self._awake, self._addresses = None, None, []
                self._tell_the_app()

    def choose_phones(self, wanted: bool) -> None:
        """The referee's own choice, which the next launch repeats."""
        self.let_phones_in(wanted)
        remember(phones=wanted)

    def close(self) -> None:
        if self._lan:
            self._lan.finish()
        self._local.close()
        self._leave()

    def _leave(self) -> None:
        self.let_phones_in(False)
        if self.site:
            self.site.campaign.close()

    def _tell_the_app(self) -> None:
        if self._app and self.site:
            self._app.config["TRUSTED_HOSTS"] = [*LOOPBACK_NAMES, *self._addresses]
            self.site.room = next(iter(self.rooms), None)
