"""pack."""

from pathlib import Path

import click

from exports.formats import render
from keelbook.cli.shared import at_option, deliver, open_campaign, out_option, paper_option
from ledger.text.language import N_


@click.command(
    "pack",
    help=N_("Make a game night's PDF: the sheets, a post-battle slip and a rules reference."),
    epilog="keelbook pack -o tonight.pdf",
)
@click.argument("warbands", nargs=-1)
@at_option
@paper_option
@out_option
def pack_command(warbands: tuple[str, ...], at: str | None, paper: str, out: Path | None) -> None:
    deliver(render(open_campaign().pack(warbands, at), "pdf", paper=paper), out)
