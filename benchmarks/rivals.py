"""A sheet at the midpoint, chain check included, against plain-text accounting tools.

They need Debian's `ledger` and `hledger`, and `beancount` from the "bench" extra.
"""

import shutil
import sysconfig
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

import click

from benchmarks.harness import WARBANDS, Bench, Process, Result, keelbook
from keelbook import Campaign

FIRST_DAY, DAYS = date(2010, 1, 1), 4_000
TARGETS: dict[int, dict[str, float]] = {
    1_000: {},
    10_000: {"beancount": 0.5, "hledger": 1},
}


def program(name: str) -> str:
    if found := shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name):
        return found
    raise click.ClickException(f"{name} is not installed. {__doc__.splitlines()[-1]}")


def journals(folder: Path, count: int) -> tuple[Path, Path]:
    """The plainest transactions that the tools take: two postings each, among an account a warband."""
    random = Random(0)
    plain, beans = [], [f"{FIRST_DAY} open Assets:W{account:02}\n" for account in range(WARBANDS)]
    for number in range(count):
        day = FIRST_DAY + timedelta(days=number * DAYS // count)
        payer, payee = random.sample(range(WARBANDS), 2)
        postings = f"  Assets:W{payee:02}  {random.randint(1, 99)} GOLD\n  Assets:W{payer:02}\n\n"
        plain.append(f"{day} entry {number}\n{postings}")
        beans.append(f'{day} * "entry {number}"\n{postings}')
    paths = folder / f"{count}.journal", folder / f"{count}.beancount"
    for path, lines in zip(paths, (plain, beans), strict=True):
        path.write_text("".join(lines), "utf-8")
    return paths


def busiest_warband(file: Path, at: int) -> str:
    """Of those that exist at the point, the one with the longest stream of gold: the slowest sheet."""
    with Campaign(file) as campaign:
        first = campaign.warbands()[:WARBANDS]
        return max(first, key=lambda name: len(campaign.why(name, "gold", at).lines))


def run(bench: Bench) -> Iterator[Result]:
    tools = {name: program(name) for name in ("bean-check", "hledger", "ledger")}
    middle = FIRST_DAY + timedelta(days=DAYS // 2)
    for entries, targets in TARGETS.items():
        file, (journal, beans) = bench.campaign(entries), journals(bench.folder, entries)
        balance = ["-f", journal, "balance", "Assets:W07", "-e", middle]
        rivals = {
            "beancount": [tools["bean-check"], "--no-cache", beans],
            "hledger": [tools["hledger"], *balance],
            "ledger": [tools["ledger"], *balance],
        }
        sheet = keelbook(file, "sheet", busiest_warband(file, entries // 2), "--at", entries // 2)
        ours, *theirs = bench.time(
            Process(f"sheet at {entries:,}", sheet),
            *(Process(name, arguments) for name, arguments in rivals.items()),
            rounds=15,
        )
        timings = dict(zip(rivals, theirs, strict=True))
        for name, timing in timings.items():
            yield Result(
                f"{entries:,} entries, time over {name}'s", ours.seconds / timing.seconds, targets.get(name)
            )
        memory = ours.megabytes / timings["ledger"].megabytes
        yield Result(f"{entries:,} entries, memory over ledger's", memory)
