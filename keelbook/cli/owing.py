"""owed."""

import click

from exports.terminal.reports import owed_as_text
from keelbook.cli.shared import (
    format_option,
    open_campaign,
    show,
)
from keelbook.questions import with_options_in_words
from ledger.text.language import N_


@click.command("owed", help=N_("List the rolls and choices that are still open."), epilog="keelbook owed")
@format_option
def owed_command(form: str) -> None:
    show(open_campaign().owed(), form, lambda owed: owed_as_text([*map(with_options_in_words, owed)]))
