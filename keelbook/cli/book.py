"""book."""

from pathlib import Path

import click

from commands.inputs.book_file import LARGEST_BOOK
from exports.as_json import to_json
from exports.terminal.book_toml import book_as_text, book_as_toml
from keelbook.cli.applying import report
from keelbook.cli.shared import deliver, dry_run_option, form_of, open_campaign, out_option, read_input
from ledger.text.language import N_, _

FORMS = ("text", "json", "toml")


@click.command(
    "book",
    help=N_("Show the club's book, write it to a TOML file, or load one."),
    epilog="keelbook book -o book.toml",
)
@click.option(
    "--format", "form", type=click.Choice(FORMS, case_sensitive=False), help=N_("The output's form.")
)
@out_option
@click.option("--load", metavar="FILE", help=N_("Record the figures of this TOML file as one entry."))
@dry_run_option
def book_command(form: str | None, out: Path | None, load: str | None, dry_run: bool) -> None:
    if load is None and dry_run:
        raise click.UsageError(_("--dry-run goes only with --load."))
    if load is None:
        _show(form_of(form, out, FORMS), out)
    elif out or form == "toml":
        raise click.UsageError(_("--load writes no file, so it takes neither -o nor --format toml."))
    else:
        _load(load, dry_run, form or "text")


def _show(form: str, out: Path | None) -> None:
    book = open_campaign().book()
    deliver(
        to_json(book) if form == "json" else (book_as_toml if form == "toml" else book_as_text)(book), out
    )


def _load(path: str, dry_run: bool, form: str) -> None:
    campaign, content = open_campaign(), read_input(path, LARGEST_BOOK)
    report(lambda: [campaign.load_book(content, dry_run=dry_run)], dry_run, form)
