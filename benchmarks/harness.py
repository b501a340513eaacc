"""What benchmarks share: generated campaigns, interleaved timing, and figures set against targets."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import click
from attrs import frozen

from keelbook import Campaign
from tools.generator import generate

WARBANDS = 30
STOPWATCH = Path(__file__).with_name("_stopwatch.py")


@frozen
class Process:
    label: str
    arguments: Sequence[object]
    prepare: Callable[[], object] | None = None
    """Called before each run, off the clock."""


@frozen
class Timing:
    """The median time and the highest peak of resident memory."""

    seconds: float
    megabytes: float


@frozen
class Result:
    label: str
    figure: float
    at_most: float | None = None
    """None for a figure that is only reported."""

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.figure > self.at_most

    def __str__(self) -> str:
        verdict = (
            f" (at most {self.at_most:g}: {'MISSED' if self.missed else 'met'})"
            if self.at_most is not None
            else ""
        )
        return f"{self.label}: {self.figure:.2f}{verdict}"


def keelbook(file: Path, *arguments: object) -> list[object]:
    return [sys.executable, "-m", "keelbook", "-f", file, *arguments]


class Bench:
    def __init__(self, folder: Path, rounds: int | None = None) -> None:
        """`rounds` overrides each benchmark's own number."""
        self.folder = folder
        self.rounds = rounds

    def script(self, entries: int) -> Path:
        path = self.folder / f"{entries}.jsonl"
        if not path.exists():
            lines = (json.dumps(move, ensure_ascii=False) + "\n" for move in generate(entries, WARBANDS))
            path.write_text("".join(lines), "utf-8")
        return path

    def campaign(self, entries: int) -> Path:
        """Shared between benchmarks, so copy it before writing to it."""
        path = self.folder / f"{entries}.keelbook"
        if not path.exists():
            moves = map(json.loads, self.script(entries).read_text("utf-8").splitlines())
            Campaign.create(path, list(moves)).close()  # Whole or not at all, since the next run may keep it.
        return path

    def time(self, *processes: Process, rounds: int) -> list[Timing]:
        """The processes take turns, so that a busy spell of the machine slows them all alike."""
        self.once(processes[0])  # Off the clock, to fill the caches of files and bytecode.
        laps = [[self.once(process) for process in processes] for _round in range(self.rounds or rounds)]
        timings = []
        for process, runs in zip(processes, zip(*laps, strict=True), strict=True):
            timing = Timing(median(run.seconds for run in runs), max(run.megabytes for run in runs))
            click.echo(f"  {process.label}: {timing.seconds:.3f} s, {timing.megabytes:.0f} MB")
            timings.append(timing)
        return timings

    def once(self, process: Process) -> Timing:
        if process.prepare:
            process.prepare()
        # An installed program has its bytecode cached.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        arguments = [sys.executable, "-I", "-S", str(STOPWATCH), *map(str, process.arguments)]
        done = subprocess.run(arguments, capture_output=True, text=True, env=environment, check=False)
        if done.returncode:
            raise click.ClickException(f"{process.label} failed: {done.stderr.strip()}")
        seconds, peak = map(float, done.stdout.split())
        return Timing(seconds, peak / 1e6)
