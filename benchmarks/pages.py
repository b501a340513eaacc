"""Just after a new entry, a page takes less time than C++ ledger needs for one balance.

The reader is a player who holds three captives, and the entry is his own purchase, so it changes his pages.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import click

from benchmarks._phone import Phone, served
from benchmarks.harness import Bench, Process, Result
from benchmarks.rivals import DAYS, FIRST_DAY, journals, program
from keelbook import Campaign, KeelbookError
from keelbook.web.keyring import Keyring
from ledger.storage.seals import Checkpoint

TARGETS = {1_000: 1, 10_000: 0.5}
ROUNDS, CAPTIVES, SEND = 15, 3, "a send and its answering page"


def pages_of(warband: str, *rivals: str) -> dict[str, str]:
    """After battle has the slips of the warband and its rivals."""
    return {
        "front page": "/",
        "sheet": f"/w/{warband}",
        "why": f"/w/{warband}/why/gold",
        "log": "/log",
        "owed": "/owed",
        "After battle": "/aftermath?" + urlencode({"side": [warband, *rivals]}, doseq=True),
        "shop": f"/w/{warband}/shop",
        "prisoners": f"/w/{warband}/prisoners",
    }


def take_captives(campaign: Campaign) -> str:
    """The id of the captor: the warband with the longest account of gold that can fight today."""
    sheets = [sheet for sheet in map(campaign.sheet, campaign.warbands()) if not sheet.retired]
    for captor in sorted(sheets, key=lambda sheet: -len(campaign.why(sheet.id, "gold").lines)):
        for rival in sheets:
            men = [man.id for man in rival.officers if man.status == "fit" and not man.captain][:CAPTIVES]
            script = [
                {"do": "battle", "name": "The ambush", "warbands": [captor.id, rival.id]},
                *({"do": "capture", "officer": man, "captor": captor.id} for man in men),
                {"do": "adjust", "warband": captor.id, "gold": 1_000, "reason": "For rope"},
            ]
            try:
                if len(men) == CAPTIVES and campaign.apply(script):
                    return captor.id
            except KeelbookError:  # One of them owes an injury roll, or they are the same.
                continue
    raise click.ClickException("No warband could take captives.")


def prepare(bench: Bench, entries: int) -> tuple[Path, str, str]:
    """A file of its own, the reader's warband and his link."""
    file = bench.folder / "pages" / "pages.keelbook"
    shutil.rmtree(file.parent, ignore_errors=True)
    file.parent.mkdir()
    shutil.copy(bench.campaign(entries), file)
    with Campaign(file) as campaign:
        warband = take_captives(campaign)
        keyring = Keyring(Checkpoint.read(campaign.checkpoint()).campaign, file.parent)
    return file, warband, keyring.add("Reader", warband).token


def last_rival(file: Path, warband: str) -> str:
    with Campaign(file) as campaign:
        return next(side for side in campaign.overview().battles[-1].side_ids if side != warband)


def one_round(phone: Phone, warband: str, rival: str) -> Iterator[tuple[str, float]]:
    def buy() -> float:
        phone.record(f"/w/{warband}/shop", "buy", other_item="Rope", price="1", rarity="common", count="1")
        if phone.statuses[-1] != 303:
            raise click.ClickException(f"The purchase was answered {phone.statuses[-1]}.")
        return phone.seconds[-1]

    def show(path: str) -> float:
        phone.ask(path)
        if phone.statuses[-1] != 200:
            raise click.ClickException(f"{path} answered {phone.statuses[-1]}.")
        return phone.seconds[-1]

    for name, path in pages_of(warband, rival).items():
        buy()
        yield name, show(path)
    yield SEND, buy() + show(phone.location)


def run(bench: Bench) -> Iterator[Result]:
    for entries, target in TARGETS.items():
        file, warband, token = prepare(bench, entries)
        rival = last_rival(file, warband)
        journal, middle = journals(bench.folder, entries)[0], FIRST_DAY + timedelta(days=DAYS // 2)
        balance = Process("ledger", [program("ledger"), "-f", journal, "balance", "Assets:W07", "-e", middle])
        laps: dict[str, list[float]] = defaultdict(list)
        with served(file, file.parent) as port:
            phone = Phone(port)
            with closing(phone.connection):
                phone.ask(f"/in/{token}")
                list(one_round(phone, warband, rival))  # Off the clock: it loads the story and the templates.
                for _round in range(bench.rounds or ROUNDS):
                    for name, seconds in (
                        *one_round(phone, warband, rival),
                        ("ledger", bench.once(balance).seconds),
                    ):
                        laps[name].append(seconds)
        theirs = median(laps.pop("ledger"))
        click.echo(f"  ledger at {entries:,}: {1000 * theirs:.1f} ms")
        for name, ours in laps.items():
            label = f"{entries:,} entries, {name} ({1000 * median(ours):.1f} ms) over ledger's time"
            yield Result(label, median(ours) / theirs, target)
