"""Correcting an early entry costs about as much as recording the campaign once."""

import json
import shutil
from collections.abc import Iterator

import click

from benchmarks.apply import applying
from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign

ENTRIES, TARGET, MORE_GOLD = 10_000, 10, 100


def run(bench: Bench) -> Iterator[Result]:
    """Entry 10 founds a warband. More gold blocks nothing, and every later entry is still decided again."""
    founding = json.loads(bench.script(ENTRIES).read_text("utf-8").splitlines()[TARGET - 1])
    richer = founding | {"gold": founding["gold"] + MORE_GOLD}
    script, file = bench.folder / "correction.jsonl", bench.folder / "corrected.keelbook"
    script.write_text(
        json.dumps({"do": "correct", "entry": TARGET, "with": [richer], "reason": "miscounted"})
    )
    original = bench.campaign(ENTRIES)
    correcting = Process(
        f"correct entry {TARGET}", keelbook(file, "apply", script), lambda: shutil.copyfile(original, file)
    )
    corrected, applied = bench.time(correcting, applying(bench, ENTRIES), rounds=3)
    with Campaign(original) as before, Campaign(file) as after:
        if after.sheet(founding["warband"]).gold != before.sheet(founding["warband"]).gold + MORE_GOLD:
            raise click.ClickException("The correction did not reach today's sheet.")
    yield Result("time to correct over time to apply", corrected.seconds / applied.seconds, at_most=3)
