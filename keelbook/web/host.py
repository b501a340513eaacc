"""The running server: which campaign it shows, and whether phones can reach it."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from threading import RLock
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from keelbook import Campaign
from keelbook.web import create_app, network
from keelbook.web.config import remember
from keelbook.web.context import Site
from keelbook.web.guards import LOOPBACK_NAMES
from keelbook.web.keyring import Keyring
from keelbook.web.start_page import create_start_app, demo_path


class Host:
    def __init__(self, port: int) -> None:
        self._lock = RLock()
        self._app: Flask | None = None
        self._lan: network.Listener | None = None
        self._start_token = secrets.token_urlsafe(16)
        self._start_app = create_start_app(self._start_token, self.open)
        self._local = network.Listener(self, [network.bind(network.LOOPBACK, port)])
        self.url = f"http://{network.LOOPBACK}:{self._local.port}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = None if environ["PATH_INFO"].startswith("/start/") else self._app
        return (app or self._start_app)(environ, start_response)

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
        return [f"http://{each}:{self._local.port}" for each in self._lan.addresses] if self._lan else []

    def open(self, path: Path) -> str:
        """Shows this campaign from now on. Returns the referee's link."""
        with self._lock:
            campaign = Campaign(path)
            app = create_app(campaign, Keyring.of(campaign))
            app.extensions["host"] = self
            # After a look at the demo, the choice is offered again.
            if path.resolve() != demo_path().resolve():
                remember(campaign=str(path.resolve()))
            if self.site:
                self.site.campaign.close()
            self._app = app
            self._tell_the_app()
            return self.link

    def let_phones_in(self, wanted: bool) -> None:
        with self._lock:
            if wanted and not self._lan:
                self._lan = network.Listener(
                    self, network.bind_each(network.lan_addresses(), self._local.port)
                )
            elif self._lan and not wanted:
                self._lan.close()
                self._lan = None
            self._tell_the_app()

    def close(self) -> None:
        self.let_phones_in(False)
        self._local.close()
        if self.site:
            self.site.campaign.close()

    def _tell_the_app(self) -> None:
        if self._app and self.site:
            self._app.config["TRUSTED_HOSTS"] = [*LOOPBACK_NAMES, *(self._lan.addresses if self._lan else ())]
            self.site.room = next(iter(self.rooms), None)
