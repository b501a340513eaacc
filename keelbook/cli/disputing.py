"""card and audit."""

import click

from exports.chat.card import card_as_text
from exports.terminal.audit import audit_as_text
from keelbook.cli.shared import format_option, open_campaign, show
from ledger.text.language import N_


@click.command(
    "card",
    help=N_("Print the dispute card of an entry or a dispute, for the club's chat."),
    epilog="keelbook card 7",
)
@click.argument("entry", type=lambda text: click.INT(text.removeprefix("#")))
@format_option
def card_command(entry: int, form: str) -> None:
    show(open_campaign().card(entry), form, card_as_text)


@click.command(
    "audit",
    help=N_("List overrides, corrections, back-dated entries and voided rolls by author, and dice by face."),
    epilog="keelbook audit",
)
@format_option
def audit_command(form: str) -> None:
    show(open_campaign().audit(), form, audit_as_text)
