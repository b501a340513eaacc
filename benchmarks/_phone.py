"""A running server, and a client that times its answers."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from benchmarks.harness import keelbook

RESENDS = 100


class Phone:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = SimpleCookie()
        self.statuses: list[int] = []
        self.seconds: list[float] = []
        self.location = ""
        """Where the last answer sent it on to."""

    def ask(self, path: str, form: dict[str, str] | None = None) -> bytes:
        headers = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        start = time.perf_counter()
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        reply = self.connection.getresponse()
        body = reply.read()
        self.seconds.append(time.perf_counter() - start)
        self.statuses.append(reply.status)
        self.cookies.load(reply.getheader("Set-Cookie", ""))
        self.location = reply.getheader("Location", "")
        return body

    def record(self, path: str, form: str = "command", /, **fields: str) -> None:
        """A stale form is sent again, as a person would after reading the news."""
        page = self.ask(path)
        for _sending in range(RESENDS):
            hidden = BeautifulSoup(page, "html.parser").select(f"form#{form} input[type=hidden]")
            page = self.ask(path, {str(each["name"]): str(each["value"]) for each in hidden} | fields)
            if self.statuses[-1] != 409:
                return


@contextmanager
def served(file: Path, config: Path) -> Iterator[int]:
    arguments = [*map(str, keelbook(file, "serve", "--port", 0, "--no-browser"))]
    environment = os.environ | {"KEELBOOK_CONFIG": str(config)}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as server:
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)/in/", line) for line in server.stdout or ())
            yield int(next(filter(None, found))[1])
        finally:
            server.terminate()
