"""Fifty campaigns fit in one small host, no club stalls another, and a killed host loses nothing."""

import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event

import click

from benchmarks._hosted import Seat, hosted, kill_in_mid_write, lay_out, lost_or_doubled, notes_in
from benchmarks._phone import Phone
from benchmarks.harness import Bench, Result

ENTRIES, CAMPAIGNS, PLAYING, PLAYERS, NOTES = 1_000, 50, 10, 5, 5
KILLS, PAIRS = 8, 60
EXPORTS = (
    "download/pack.pdf",
    "w/{}/sheet.png",
    "download/chronicle.html",
    "download/database.sqlite",
    "verify",
)


def read(phone: Phone, seat: Seat) -> None:
    for page in ("", f"w/{seat.warband}", "log", "checkpoint"):
        phone.ask(f"/c/{seat.campaign}/{page}")


def visit(port: int, seat: Seat, notes: int) -> tuple[Phone, list[str | None]]:
    phone, recorded = seat.phone(port), []
    with closing(phone.connection):
        read(phone, seat)
        for _note in range(notes):
            recorded.append(seat.record(phone))
            read(phone, seat)
    return phone, recorded


def peak_megabytes(process: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024 / 1e6


def an_evening(folder: Path, clubs: Sequence[Sequence[Seat]]) -> Iterator[Result]:
    """Every phone has the same address, and none pauses between its requests."""
    seats = [seat for club in clubs[:PLAYING] for seat in club]
    with hosted(folder) as (host, port), ThreadPoolExecutor(len(seats)) as pool:
        readers = [visit(port, club[0], 0) for club in clubs]
        players = list(pool.map(lambda seat: visit(port, seat, NOTES), seats))
        yield Result(f"Peak MB with {len(clubs)} campaigns read", peak_megabytes(host.pid), at_most=400)
    statuses = [status for phone, _notes in readers + players for status in phone.statuses]
    seconds = [each for phone, _notes in players for each in phone.seconds]
    sent = [note or "refused" for _phone, notes in players for note in notes]
    yield Result(f"Requests from {len(seats)} phones at once", len(seconds))
    yield Result("Their answers, median ms", 1000 * median(seconds))
    yield Result("Their answers, 95th percentile ms", 1000 * quantiles(seconds, n=20)[-1])
    yield Result("Errors", sum(status >= 400 and status != 409 for status in statuses), at_most=0)
    yield Result(
        f"Of {len(sent)} entries, lost or doubled", lost_or_doubled(sent, notes_in(folder, seats)), 0
    )


def time_a_page(phone: Phone, seat: Seat) -> list[float]:
    for _read in range(PAIRS):
        phone.ask(f"/c/{seat.campaign}/w/{seat.warband}")
        time.sleep(0.05)
    return phone.seconds[-PAIRS:]


def beside_exports(folder: Path, greedy: Sequence[Seat], quiet: Seat) -> Iterator[Result]:
    """It is timed before the greedy club's allowance runs out, since after that it is turned away."""
    enough = Event()

    def export(seat: Seat, first: int) -> list[int]:
        with closing((phone := seat.phone(port)).connection):
            for page in cycle(EXPORTS[first:] + EXPORTS[:first]):
                phone.ask(f"/c/{seat.campaign}/{page.format(seat.warband)}")
                if enough.is_set():
                    break
        return phone.statuses[1:]

    with hosted(folder) as (host, port), ThreadPoolExecutor(len(greedy)) as pool:
        with closing((phone := quiet.phone(port)).connection):
            alone = time_a_page(phone, quiet)
            streams = [pool.submit(export, seat, first) for first, seat in enumerate(greedy)]
            try:
                time.sleep(2)
                beside = time_a_page(phone, quiet)
            finally:
                enough.set()
            exports = [status for stream in streams for status in stream.result()]
            alone += time_a_page(phone, quiet)
        yield Result("Peak MB with two campaigns, one of them exporting", peak_megabytes(host.pid))
    if (answers := {*phone.statuses, *exports}) != {200}:
        raise click.ClickException(f"The pages answered {answers}.")
    yield Result("A sheet alone, median ms", 1000 * median(alone))
    yield Result(f"Beside {len(greedy)} streams of another club's exports, median ms", 1000 * median(beside))
    yield Result("The slowest of those, ms", 1000 * max(beside))
    yield Result("Its time beside them over its time alone", median(beside) / median(alone), at_most=10)


def killed(folder: Path, seats: Sequence[Seat]) -> Iterator[Result]:
    """Nothing opens the files between a kill and the next start, so the host has to recover them."""
    runs = [kill_in_mid_write(folder, seats, after=10 + kill) for kill in range(KILLS)]
    acknowledged = [note for notes, _torn in runs for note in notes]
    yield Result(f"Of {KILLS} kills, those that left a write half done", sum(torn for _notes, torn in runs))
    lost = lost_or_doubled(acknowledged, notes_in(folder, seats))
    yield Result(f"Of {len(acknowledged)} acknowledged entries, lost or doubled", lost, at_most=0)


def run(bench: Bench) -> Iterator[Result]:
    with TemporaryDirectory(dir=bench.folder) as name:
        clubs = lay_out(folder := Path(name), bench.campaign(ENTRIES), CAMPAIGNS, PLAYERS)
        yield from an_evening(folder, clubs)
        yield from beside_exports(folder, clubs[-1], clubs[-2][0])
        yield from killed(folder, [seat for club in clubs[:3] for seat in club[:2]])
