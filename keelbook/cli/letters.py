"""letter: what this copy holds beyond a checkpoint, as text for a chat."""

from pathlib import Path

import click

from commands.letters.text import ONE_MESSAGE
from keelbook.cli.shared import deliver, open_campaign, out_option, say
from ledger.text.language import N_, _


@click.command(
    "letter",
    help=N_("Print what this copy holds beyond a checkpoint, as text to send to the referee."),
    epilog="keelbook letter --since kb1-1a2b3c4d-43-0123456789abcdef0123456789abcdef --warband Gulls",
)
@click.option(
    "--since",
    required=True,
    metavar="CHECKPOINT",
    help=N_("The club's checkpoint that this copy began from."),
)
@click.option("--warband", required=True, help=N_("The warband that the letter is from."))
@out_option
def letter_command(since: str, warband: str, out: Path | None) -> None:
    letter = open_campaign().letter(since, warband)
    deliver(letter, out)
    if len(letter) > ONE_MESSAGE and not out:
        say(_("This is too long for one chat message. Send it as a file: add -o letter.txt."))
