"""Exporting the database takes time in proportion to the campaign's length."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Process, Result, keelbook


def exporting(bench: Bench, entries: int) -> Process:
    arguments = keelbook(bench.campaign(entries), "export", "-o", bench.folder / "exported.db")
    return Process(f"export {entries:,} to SQLite", arguments)


def run(bench: Bench) -> Iterator[Result]:
    short, long = bench.time(exporting(bench, 1_000), exporting(bench, 10_000), rounds=3)
    yield Result("export of 10,000 over export of 1,000", long.seconds / short.seconds, at_most=10)
