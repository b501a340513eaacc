"""Typesetting a sheet costs no more than everything else that its command does."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign


def run(bench: Bench) -> Iterator[Result]:
    file = bench.campaign(1_000)
    with Campaign(file) as campaign:
        largest = max(campaign.warbands(), key=lambda name: len(campaign.sheet(name).officers))
    processes = (
        Process(f"{form} sheet", keelbook(file, "sheet", largest, "-o", bench.folder / f"sheet.{form}"))
        for form in ("pdf", "json")
    )
    pdf, plain = bench.time(*processes, rounds=11)
    yield Result("PDF sheet's time over the JSON one's", pdf.seconds / plain.seconds, at_most=2)
