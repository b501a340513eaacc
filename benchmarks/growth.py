"""Recording one entry, verify, log and a correction grow no faster than the history."""

import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Bench, Process, Result, keelbook

SMALL, LARGE = 1_000, 10_000
TASKS = {
    "one entry": ["dispute", "--entry", 1, "--claim", "timed"],
    "verify": ["verify"],
    "log": ["log"],
    "a correction": [
        "ruling",
        "--id",
        "wind-at-limit",
        "--reading",
        "netted",
        "--since",
        10,
        "--reason",
        "timed",
    ],
}


def run(bench: Bench) -> Iterator[Result]:
    scratch = bench.folder / "growth" / "scratch.keelbook"

    def fresh_copy(entries: int) -> None:
        shutil.rmtree(scratch.parent, ignore_errors=True)
        scratch.parent.mkdir()
        shutil.copy(bench.campaign(entries), scratch)

    for task, words in TASKS.items():
        small, large = bench.time(
            *(
                Process(f"{task} at {n:,}", keelbook(scratch, *words), partial(fresh_copy, n))
                for n in (SMALL, LARGE)
            ),
            rounds=3,
        )
        yield Result(
            f"{task}, time at {LARGE:,} over time at {SMALL:,}", large.seconds / small.seconds, LARGE / SMALL
        )
