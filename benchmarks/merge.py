"""A merge grows with the entries since the fork. The shared past costs about what one new entry does."""

import json
import shutil
from collections.abc import Iterator

import click

from benchmarks.harness import Bench, Process, Result, keelbook
from keelbook import Campaign

ENTRIES, FEW, SOME, MANY = 10_000, 20, 500, 2_000


def run(bench: Bench) -> Iterator[Result]:
    """The other copy holds the end of the season. Ours has instead one entry, which must be decided again."""
    moves = [json.loads(line) for line in bench.script(ENTRIES + MANY).read_text("utf-8").splitlines()]
    shared, ours, file = (bench.folder / f"merge-{name}.keelbook" for name in ("shared", "ours", "work"))
    shared.unlink(missing_ok=True)
    with Campaign.create(shared, moves[:ENTRIES]) as campaign:
        gift = {"do": "adjust", "warband": campaign.warbands()[0], "gold": 1, "reason": "a gift"}
    with Campaign(shutil.copyfile(shared, ours)) as campaign:
        campaign.record(gift)
    script = bench.folder / "one.jsonl"
    script.write_text(json.dumps(gift))

    def fresh() -> None:
        shutil.copyfile(ours, file)

    processes = [Process("record one entry", keelbook(file, "apply", script), fresh)]
    for count in FEW, SOME, MANY:
        with Campaign(shutil.copyfile(shared, bench.folder / f"merge-{count}.keelbook")) as theirs:
            theirs.apply(moves[ENTRIES : ENTRIES + count])
            checkpoint = theirs.checkpoint()
        processes.append(Process(f"merge {count} entries", keelbook(file, "merge", theirs.path), fresh))
    one, few, some, many = (timing.seconds for timing in bench.time(*processes, rounds=3))
    with Campaign(file) as merged:
        if merged.verify(checkpoint).relation != "merged":
            raise click.ClickException("The other copy was not merged.")
    yield Result(f"time to merge {FEW} entries over time to record one", few / one, at_most=2)
    growth = ((many - few) / (MANY - FEW)) / ((some - few) / (SOME - FEW))
    yield Result(f"time for each merged entry at {MANY} over that at {SOME}", growth, at_most=1.5)
