"""A sheet's page costs little more than a static file, and twelve phones at once lose nothing."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

import click
from bs4 import BeautifulSoup

from benchmarks.harness import Bench, Result, keelbook
from keelbook import Campaign
from keelbook.web.keyring import Keyring
from ledger.storage.seals import Checkpoint

ENTRIES, POINTS, PHONES, NOTES, RESENDS = 1_000, 200, 12, 5, 100


class Phone:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = SimpleCookie()
        self.statuses: list[int] = []
        self.seconds: list[float] = []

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
        return body

    def record(self, path: str, **fields: str) -> None:
        """A stale form is sent again, as a person would after reading the news."""
        page = self.ask(path)
        for _sending in range(RESENDS):
            hidden = BeautifulSoup(page, "html.parser").select("form#command input[type=hidden]")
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


def time_sheets(port: int, points: list[tuple[str, int]]) -> Iterator[Result]:
    phone = Phone(port)
    with closing(phone.connection):
        for warband, entry in points:
            phone.ask("/static/app.css")
            phone.ask(f"/w/{warband}?at={entry}")
    if set(phone.statuses) != {200}:
        raise click.ClickException(f"The pages answered {set(phone.statuses)}.")
    static, sheets = phone.seconds[2::2], phone.seconds[3::2]  # The first pair compiles the templates.
    yield Result("Static file, median ms", 1000 * median(static))
    yield Result("Sheet page, median ms", 1000 * median(sheets))
    yield Result("Sheet page, 95th percentile ms", 1000 * quantiles(sheets, n=20)[-1])
    yield Result("Sheet page's time over the static file's", median(sheets) / median(static), at_most=5)


def play(port: int, token: str, warband: str) -> Phone:
    phone = Phone(port)
    with closing(phone.connection):
        phone.ask(f"/in/{token}")
        for number in range(NOTES):
            for path in ("/", f"/w/{warband}", "/checkpoint"):
                phone.ask(path)
            phone.record("/do/note", warband=warband, text=f"Note {number} from {warband}")
    return phone


def run(bench: Bench) -> Iterator[Result]:
    file, config = bench.folder / "web.keelbook", bench.folder / "config"
    shutil.copy(bench.campaign(ENTRIES), file)
    with Campaign(file) as campaign:
        head = Checkpoint.read(campaign.checkpoint())
        warbands = [sheet.id for sheet in map(campaign.sheet, campaign.warbands()) if not sheet.retired]
        founded = {each: campaign.log(each)[0].entry for each in warbands}
        chance = Random(1)
        points = [
            (chance.choice([each for each in warbands if founded[each] <= entry]), entry)
            for entry in chance.sample(range(min(founded.values()), head.entry + 1), POINTS + 1)
        ]
        keyring = Keyring(head.campaign, config)
        links = [keyring.add(f"Phone {each}", each) for each in warbands[:PHONES]]
        with served(file, config) as port, ThreadPoolExecutor(PHONES) as pool:
            yield from time_sheets(port, points)
            phones = list(pool.map(lambda link: play(port, link.token, link.warband), links))
        authors = [entry.by for entry in campaign.log(after=head.entry)]
        campaign.verify()
    statuses = [status for phone in phones for status in phone.statuses]
    seconds = [each for phone in phones for each in phone.seconds]
    yield Result(f"Requests from {len(phones)} phones at once", len(statuses))
    yield Result("Stale forms sent again", statuses.count(409))
    yield Result("Their answers, 95th percentile ms", 1000 * quantiles(seconds, n=20)[-1])
    yield Result("Errors", sum(status >= 400 and status != 409 for status in statuses), at_most=0)
    yield Result(
        "Entries lost or doubled", sum(abs(authors.count(each.name) - NOTES) for each in links), at_most=0
    )
