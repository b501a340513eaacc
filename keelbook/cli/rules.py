"""rules, quote and book."""

from pathlib import Path

import click

from commands.inputs.book_file import LARGEST_BOOK
from commands.inputs.text_file import as_text
from exports.as_json import to_json
from exports.terminal.book_toml import book_as_text, book_as_toml
from exports.terminal.rulebook import rulebook_as_markdown, rulebook_as_text
from keelbook.cli.applying import report
from keelbook.cli.shared import (
    campaigns_here,
    deliver,
    dry_run_option,
    form_of,
    format_option,
    given_file,
    open_campaign,
    out_option,
    read_input,
    show,
)
from ledger.errors import InvalidInput
from ledger.text.language import N_, _
from projections.book.keys import LONGEST_PASSAGE, passage_key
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


LARGEST_PASSAGE_FILE = LONGEST_PASSAGE * 40


@click.command(
    "quote",
    help=N_("Paste a rule's passage from your own copy of the supplement, for cards to quote."),
    epilog="keelbook quote surgeon surgeon.txt",
)
@click.argument("rule")
@click.argument("file", required=False)
@click.option("--remove", is_flag=True, help=N_("Take the passage out of the club's book."))
@dry_run_option
@format_option
def quote_command(rule: str, file: str | None, remove: bool, dry_run: bool, form: str) -> None:
    if remove == (file is not None):
        raise click.UsageError(
            _("Name a text file with the passage (- for standard input), or give --remove.")
        )
    campaign, key = open_campaign(), passage_key(rule)
    change = {"figures": {key: _passage_in(file)}} if file is not None else {"forget": [key]}
    report(lambda: [campaign.record({"do": "remember", **change}, dry_run=dry_run)], dry_run, form)


def _passage_in(file: str) -> str:
    if len(content := read_input(file, LARGEST_PASSAGE_FILE)) > LARGEST_PASSAGE_FILE:
        raise InvalidInput(_("A passage has at most {n} characters.", n=LONGEST_PASSAGE))
    return as_text(content)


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
