"""rules and book."""

from pathlib import Path

import click

from commands.inputs.book_file import LARGEST_BOOK
from exports.as_json import to_json
from exports.terminal.book_toml import book_as_text, book_as_toml
from exports.terminal.rulebook import rulebook_as_markdown, rulebook_as_text
from keelbook.cli.applying import report
from keelbook.cli.shared import (
    campaigns_here,
    deliver,
    dry_run_option,
    form_of,
    given_file,
    open_campaign,
    out_option,
    read_input,
    show,
)
from ledger.text.language import N_, _
from projections.rulebook.search import about
from projections.rulebook.views import rulebook


@click.command(
    "rules",
    help=N_("State the rules, their sources and the readings in force."),
    epilog="keelbook rules surgeon",
)
@click.argument("topic", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "md"], case_sensitive=False),
    default="text",
    help=N_("The output's form."),
)
def rules_command(topic: str | None, form: str) -> None:
    book = open_campaign().rules() if given_file() or campaigns_here() else rulebook(None)
    show(
        about(book, topic) if topic else book,
        form,
        rulebook_as_markdown if form == "md" else rulebook_as_text,
    )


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
