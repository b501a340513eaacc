"""`python -m benchmarks [NAME ...]` runs those named, or all. It exits with 1 if a target is missed."""

import os
import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import benchmarks
from benchmarks.harness import Bench, Result


def discover() -> dict[str, Callable[[Bench], Iterable[Result]]]:
    names = [found.name for found in pkgutil.iter_modules(benchmarks.__path__) if found.name[0] != "_"]
    modules = {name: import_module(f"benchmarks.{name}") for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


BENCHMARKS = discover()


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--rounds", type=click.IntRange(1), help="Timed runs of each process.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder in which to keep the generated campaigns for the next run.",
)
def main(names: tuple[str, ...], rounds: int | None, keep: Path | None) -> None:
    """Run the named benchmarks, or all of them, and compare each figure with its target."""
    missed = False
    with TemporaryDirectory(prefix="keelbook-benchmarks-") as folder:
        os.environ["KEELBOOK_CONFIG"] = folder  # Away from the settings of whoever runs them.
        bench = Bench(keep or Path(folder), rounds)
        bench.folder.mkdir(parents=True, exist_ok=True)
        for name in names or BENCHMARKS:
            click.echo(name)
            for result in BENCHMARKS[name](bench):
                click.echo(f"  {result}")
                missed |= result.missed
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
