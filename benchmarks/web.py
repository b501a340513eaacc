"""A sheet's page costs little more than a static file, and twelve phones at once lose nothing."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median, quantiles

import click

from benchmarks._phone import Phone, served
from benchmarks.harness import Bench, Result
from keelbook import Campaign
from keelbook.web.keyring import Keyring
from ledger.storage.seals import Checkpoint

ENTRIES, POINTS, PHONES, NOTES = 1_000, 200, 12, 5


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
