"""candidates."""

import click

from exports.terminal.candidates import recruiting_as_text
from keelbook.cli.shared import format_option, open_campaign, show
from ledger.text.language import N_


@click.command(
    "candidates",
    help=N_("List this turn's candidates for hire, and the Recruiter's rerolls."),
    epilog='keelbook candidates "Sea Hounds"',
)
@click.argument("warband")
@format_option
def candidates_command(warband: str, form: str) -> None:
    show(open_campaign().candidates(warband), form, recruiting_as_text)
