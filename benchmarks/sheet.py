"""A sheet from a campaign of a club's size costs little more than loading the libraries."""

import sys
from collections.abc import Iterator

from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign

IMPORTS = "import eventsourcing.application, eventsourcing.sqlite, attrs, cattrs, click"


def run(bench: Bench) -> Iterator[Result]:
    file = bench.campaign(1_000)
    with Campaign(file) as campaign:
        warband = campaign.warbands()[0]
    sheet, imports = bench.time(
        Process("sheet of 1,000 entries", keelbook(file, "sheet", warband)),
        Process("imports alone", [sys.executable, "-c", IMPORTS]),
        rounds=11,
    )
    yield Result("sheet's time over the imports'", sheet.seconds / imports.seconds, at_most=2)
    yield Result("sheet's peak memory in MB", sheet.megabytes, at_most=80)
