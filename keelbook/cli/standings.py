"""standings and tallies."""

import click

from exports.league.text import standings_as_text, tallies_as_text
from keelbook.cli.shared import at_option, format_option, open_campaign, show
from ledger.text.language import N_


@click.command(
    "standings",
    help=N_("Show the league table, and who has met whom."),
    epilog="keelbook standings --at turn:2",
)
@at_option
@format_option
def standings_command(at: str | None, form: str) -> None:
    show(open_campaign().standings(at), form, standings_as_text)


@click.command(
    "tallies",
    help=N_("Show a warband's tallies, each with its history."),
    epilog='keelbook tallies "Sea Hounds"',
)
@click.argument("warband")
@at_option
@format_option
def tallies_command(warband: str, at: str | None, form: str) -> None:
    show(open_campaign().tallies(warband, at), form, tallies_as_text)
