"""standings, tallies, battles and briefing."""

import click

from exports.league.text import standings_as_text, tallies_as_text
from exports.terminal.battles import battles_as_text, briefing_as_text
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


@click.command(
    "battles",
    help=N_("List every battle, oldest first, and the sides that have confirmed it."),
    epilog="keelbook battles --at turn:2",
)
@at_option
@format_option
def battles_command(at: str | None, form: str) -> None:
    show(open_campaign().battles(at), form, battles_as_text)


@click.command(
    "briefing",
    help=N_("Show who fights, which abilities are active and which are off."),
    epilog='keelbook briefing "Sea Hounds" Zeeleeuwen --terrain land',
)
@click.argument("warbands", nargs=-1)
@click.option("--battle", help=N_("A recorded battle, as things stood when it began."))
@click.option("--terrain", metavar="land|sea", help=N_("Whether it is fought on land or at sea."))
@format_option
def briefing_command(warbands: tuple[str, ...], battle: str | None, terrain: str | None, form: str) -> None:
    show(open_campaign().briefing(warbands, battle=battle, terrain=terrain), form, briefing_as_text)
