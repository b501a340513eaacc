"""What the subcommands share: finding the campaign, common options, and printing."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from exports.as_json import to_json
from exports.formats import PAPERS
from exports.output import write_file
from keelbook.campaign import Campaign
from ledger.errors import InvalidInput, StorageError
from ledger.text.language import N_, _
from ledger.text.system_errors import cause_of

T = TypeVar("T")
LONG_WORK = 2_000
"""From this many steps on, a terminal shows progress."""

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help=N_("The output's form."),
)
at_option = click.option(
    "--at",
    metavar="POINT",
    help=N_(
        "A point in time: 12, place:12, turn:2, before:BATTLE, battle:BATTLE or 2026-03-13. "
        "For a late or moved entry, 12 is where it was typed and place:12 where it stands."
    ),
)
out_option = click.option(
    "-o", "--out", type=click.Path(path_type=Path), metavar="OUT", help=N_("The file to write.")
)
paper_option = click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    help=N_("The paper size of a PDF."),
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help=N_("Show what would change; neither roll nor save.")
)


def given_file() -> Path | None:
    file: Path | None = click.get_current_context().obj
    return file


def campaigns_here() -> list[Path]:
    return sorted(Path().glob("*.keelbook"))


def campaign_path() -> Path:
    if path := given_file():
        return path
    found = campaigns_here()
    if not found:
        raise StorageError(
            _(
                "There is no campaign in this folder. "
                "Name one with -f, or run 'keelbook init' or 'keelbook demo'."
            )
        )
    if len(found) > 1:
        raise StorageError(
            _(
                "This folder has several campaigns: {names}. Choose one with -f.",
                names=", ".join(map(str, found)),
            )
        )
    return found[0]


def open_campaign() -> Campaign:
    return click.get_current_context().with_resource(Campaign(campaign_path()))


def read_input(path: str, limit: int) -> bytes:
    """A file, or standard input for "-". It stops one byte past `limit`, for the reader to refuse."""
    try:
        with click.open_file(path, "rb") as file:
            content: bytes = file.read(limit + 1)
            return content
    except OSError as error:
        raise InvalidInput(_("{path} cannot be read: {cause}.", path=path, cause=cause_of(error))) from error


def show(view: T, form: str, as_text: Callable[[T], str]) -> None:
    click.echo(to_json(view) if form == "json" else as_text(view))


def say(message: str) -> None:
    click.echo(message, err=True)


def deliver(content: str | bytes, out: Path | None) -> None:
    """To the file `out`; without one, or for "-", to standard output."""
    if out is None or str(out) == "-":
        if isinstance(content, bytes) and sys.stdout.isatty():
            raise click.UsageError(_("This format is a file. Name one with -o."))
        click.echo(content, nl=isinstance(content, str))
        return
    write_file(out, content if isinstance(content, bytes) else f"{click.unstyle(content)}\n".encode())
    say(_("Wrote {path}.", path=out))


def file_format_option(forms: Sequence[str]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The choice that `form_of` settles."""
    return click.option(
        "--format",
        "form",
        type=click.Choice(forms, case_sensitive=False),
        help=N_("The format. By default the extension of OUT decides."),
    )


def form_of(form: str | None, out: Path | None, forms: Sequence[str]) -> str:
    """The format asked for, else the one that the file's extension names, else the first."""
    if form or out is None or str(out) == "-":
        return form or forms[0]
    extension = out.suffix.lower().removeprefix(".")
    form = {"txt": "text", "htm": "html", "markdown": "md", "db": "sqlite"}.get(extension, extension)
    if form not in forms:
        raise click.UsageError(
            _(
                "The name {path} does not tell the format. Add --format: {forms}.",
                path=out,
                forms=", ".join(forms),
            )
        )
    return form


def progress(steps: Sequence[Any]) -> Iterator[Any]:
    hidden = len(steps) < LONG_WORK or not sys.stderr.isatty()
    with click.progressbar(steps, file=sys.stderr, hidden=hidden, update_min_steps=200) as bar:
        yield from bar
