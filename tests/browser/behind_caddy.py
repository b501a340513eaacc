"""`keelbook host` behind the system's Caddy with the shipped Caddyfile, each in a process of its own."""

import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
from werkzeug import Request, Response
from werkzeug.test import Client

from tests.web.phones import Phone

DEPLOY = Path(__file__).parents[2] / "deploy"
LOOPBACK = "127.0.0.1"


def free_ports(how_many):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(how_many)]
        return [each.getsockname()[1] for each in sockets]


def find_caddy():
    if not (caddy := shutil.which("caddy")):
        (pytest.fail if os.environ.get("KEELBOOK_NEEDS_CADDY") else pytest.skip)("Install Caddy.")
    return caddy


class Process:
    """All that it prints, in every run, is kept in `log`."""

    def __init__(self, command, environment, log):
        self.command, self.environment, self.log, self.running = command, environment, log, None

    def start(self, answers):
        with self.log.open("ab") as log:
            self.running = subprocess.Popen(self.command, env=self.environment, stdout=log, stderr=log)
        for _attempt in range(1200):
            assert self.running.poll() is None, self.output()
            with suppress(OSError):
                return answers()
            time.sleep(0.05)
        raise AssertionError(f"It never answered:\n{self.output()}")

    def stop(self):
        """With the unit's signal."""
        if self.running and self.running.poll() is None:
            self.running.send_signal(signal.SIGINT)
            try:
                self.running.wait(30)
            finally:
                self.running.kill()

    def output(self):
        return self.log.read_text("utf-8")


class Deployment:
    def __init__(self, scratch):
        self.scratch, self.folder = scratch, scratch / "campaigns"
        self.folder.mkdir(exist_ok=True)
        self.https, self.http, self.port = free_ports(3)
        self.url = f"https://{LOOPBACK}:{self.https}"
        self._addresses = (f"127.0.1.{n}" for n in count(1))
        own = {name: str(scratch / "home") for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        options = [
            "debug",  # It logs every request and every 502, and so tries the filter hardest.
            "skip_install_trust",
            f"default_bind {LOOPBACK}",
            f"http_port {self.http}",
            f"https_port {self.https}",
        ]
        placeholders = {
            "KEELBOOK_ADDRESS": self.url,
            "KEELBOOK_TLS": "tls internal",
            "KEELBOOK_PORT": str(self.port),
            "KEELBOOK_CADDY_OPTIONS": "\n".join(options),
        }
        self.caddy = Process(
            [find_caddy(), "run", "--config", DEPLOY / "Caddyfile"], own | placeholders, scratch / "caddy.log"
        )
        self.host = Process(
            [sys.executable, "-m", "keelbook", *self._arguments_of_the_unit(), "--port", str(self.port)],
            os.environ | own | {"KEELBOOK_CONFIG": str(scratch / "config")},
            scratch / "host.log",
        )

    def _arguments_of_the_unit(self):
        line = re.search(r"^ExecStart=\S+ (.*)", (DEPLOY / "keelbook.service").read_text("utf-8"), re.M)
        here = {"/var/lib/keelbook": str(self.folder), "https://club.example.org": self.url}
        assert here.keys() <= set(line[1].split())
        return [here.get(word, word) for word in line[1].split()]

    def start(self):
        self._make_sure_that_caddy_stays_on_this_machine()
        self.start_host()
        self.caddy.start(lambda: self.stranger().open("/"))

    def start_host(self):
        self.host.start(lambda: socket.create_connection((LOOPBACK, self.port)).close())

    def _make_sure_that_caddy_stays_on_this_machine(self):
        """Without its placeholders, the file would have Caddy ask for a public certificate."""
        command = [find_caddy(), "adapt", "--config", DEPLOY / "Caddyfile"]
        config = json.loads(subprocess.check_output(command, env=self.caddy.environment))
        apps = config["apps"]
        (server,) = apps["http"]["servers"].values()
        assert config["admin"] == {"disabled": True}
        assert server["listen"] == [f"{LOOPBACK}:{self.https}"]
        assert [route["match"] for route in server["routes"]] == [[{"host": [LOOPBACK]}]]
        assert apps["tls"]["automation"]["policies"][0]["issuers"] == [{"module": "internal"}]
        assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False

    def close(self):
        try:
            self.caddy.stop()
        finally:
            self.host.stop()

    def new_operator_link(self):
        command = [sys.executable, "-m", "keelbook", "host", self.folder, "--url", self.url, "--new-link"]
        return subprocess.check_output(command, env=self.host.environment, text=True).split()[-1]

    def stranger(self):
        """A phone without a browser. Each has a loopback address of its own, and so its own limits."""
        root = self.scratch / "home/caddy/pki/authorities/local/root.crt"
        trust, address = ssl.create_default_context(cafile=root), next(self._addresses)

        @Request.application
        def over_the_wire(request):
            wire = HTTPSConnection(
                LOOPBACK, self.https, source_address=(address, 0), context=trust, timeout=120
            )
            with closing(wire):
                target = quote(request.path) + f"?{request.query_string.decode()}".removesuffix("?")
                wire.request(request.method, target, request.get_data() or None, dict(request.headers))
                reply = wire.getresponse()
                return Response(reply.read(), reply.status, reply.getheaders())

        phone = Phone(ClientAt(self.url, over_the_wire))
        phone.address = address
        return phone


class ClientAt(Client):
    def __init__(self, url, app):
        super().__init__(app)
        self.url = url

    def open(self, *args, **more):
        return super().open(*args, **more | ({"base_url": self.url} if isinstance(args[0], str) else {}))
