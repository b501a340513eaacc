"""rules."""

import click

from exports.terminal.rulebook import rulebook_as_markdown, rulebook_as_text
from keelbook.cli.shared import campaigns_here, given_file, open_campaign, show
from ledger.text.language import N_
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
