"""Applying a script takes time in proportion to its length."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign


def applying(bench: Bench, entries: int) -> Process:
    file = bench.folder / "applied.keelbook"

    def start_empty() -> None:
        file.unlink(missing_ok=True)
        Campaign.create(file).close()

    return Process(f"apply {entries:,}", keelbook(file, "apply", bench.script(entries)), start_empty)


def run(bench: Bench) -> Iterator[Result]:
    short, long = bench.time(applying(bench, 1_000), applying(bench, 10_000), rounds=3)
    yield Result("time for 10,000 over time for 1,000", long.seconds / short.seconds, at_most=10)
