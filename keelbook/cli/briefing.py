"""briefing."""

import click

from exports.terminal.briefing import briefing_as_text
from keelbook.cli.shared import format_option, open_campaign, show
from ledger.text.language import N_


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
