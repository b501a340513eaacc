"""The chronicle takes time in proportion to the history."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Process, Result, keelbook


def telling(bench: Bench, entries: int, form: str) -> Process:
    arguments = keelbook(bench.campaign(entries), "chronicle", "-o", bench.folder / f"chronicle.{form}")
    return Process(f"{form} chronicle of {entries:,}", arguments)


def run(bench: Bench) -> Iterator[Result]:
    for form in ("html", "pdf"):
        short, long = bench.time(telling(bench, 1_000, form), telling(bench, 10_000, form), rounds=3)
        yield Result(f"{form}: time for 10,000 over time for 1,000", long.seconds / short.seconds, at_most=12)
