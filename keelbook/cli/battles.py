"""battles."""

import click

from exports.terminal.battles import battles_as_text
from keelbook.cli.shared import at_option, format_option, open_campaign, show
from ledger.text.language import N_


@click.command(
    "battles",
    help=N_("List every battle, oldest first, and the sides that have confirmed it."),
    epilog="keelbook battles --at turn:2",
)
@at_option
@format_option
def battles_command(at: str | None, form: str) -> None:
    show(open_campaign().battles(at), form, battles_as_text)
