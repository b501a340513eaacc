"""checkpoint and verify."""

import click

from exports.terminal.verification import verification_as_text
from keelbook.cli.shared import format_option, open_campaign, say, show
from ledger.text.language import N_


@click.command(
    "checkpoint", help=N_("Print one line to paste in the club's chat."), epilog="keelbook checkpoint"
)
@format_option
def checkpoint_command(form: str) -> None:
    show({"checkpoint": open_campaign().checkpoint()}, form, lambda view: view["checkpoint"])


@click.command(
    "verify",
    help=N_("Check that the history is intact, and that it extends a checkpoint."),
    epilog="keelbook verify",
)
@click.option("--against", metavar="CHECKPOINT", help=N_("A checkpoint that somebody kept."))
@format_option
def verify_command(against: str | None, form: str) -> None:
    verification = open_campaign().verify(against)
    if verification.ok or form == "json":
        show(verification, form, verification_as_text)
    if not verification.ok:
        say(verification.message)
        raise click.exceptions.Exit(1)
