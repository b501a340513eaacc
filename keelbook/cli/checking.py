"""checkpoint, verify, card and audit."""

from pathlib import Path

import click
from attrs import asdict

from exports.chat.card import card_as_text
from exports.formats import RENDERERS, render
from exports.terminal.record import audit_as_text, verification_as_text, verifications_as_text
from keelbook.cli.shared import (
    deliver,
    file_format_option,
    form_of,
    format_option,
    open_campaign,
    out_option,
    say,
    show,
)
from ledger.storage.seals import Checkpoint
from ledger.text.language import N_, _
from projections.record.verification import Verification

CARD_FORMS = ["text", *RENDERERS["Card"]]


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
    campaign, codes = open_campaign(), Checkpoint.all_in(against or "")
    if len(codes) > 1:
        answers = {str(code): campaign.verify(str(code), replay=code is codes[0]) for code in codes}
        ok = _report_several(answers, form)
    else:
        ok = _report_one(campaign.verify(against), form)
    if broken := Checkpoint.broken_in(against or ""):
        say(_("Not checked, because cut short or mistyped: {count} more.", count=broken))
    if not ok:
        raise click.exceptions.Exit(1)


def _report_one(verification: Verification, form: str) -> bool:
    if verification.ok or form == "json":
        show(verification, form, verification_as_text)
    if not verification.ok:
        say(verification.message)
    return verification.ok


def _report_several(answers: dict[str, Verification], form: str) -> bool:
    """A program that knows only of one answer is given the first that fails, or else the first."""
    failed = [each for each in answers.values() if not each.ok]
    telling = (failed or list(answers.values()))[0]
    view = asdict(telling, recurse=False) | {"answers": answers}
    show(view, form, lambda _view: verifications_as_text(answers))
    say(
        _(
            "Checkpoints found: {count}. Of these, not matching: {failed}.",
            count=len(answers),
            failed=len(failed),
        )
    )
    return not failed


@click.command(
    "card",
    help=N_("Print the dispute card of an entry or a dispute, for the club's chat."),
    epilog="keelbook card 7",
)
@click.argument("entry", type=lambda text: click.INT(text.removeprefix("#")))
@file_format_option(CARD_FORMS)
@out_option
def card_command(entry: int, form: str | None, out: Path | None) -> None:
    form, card = form_of(form, out, CARD_FORMS), open_campaign().card(entry)
    deliver(card_as_text(card) if form == "text" else render(card, form), out)


@click.command(
    "audit",
    help=N_("List overrides, corrections, back-dated entries and voided rolls by author, and dice by face."),
    epilog="keelbook audit",
)
@format_option
def audit_command(form: str) -> None:
    show(open_campaign().audit(), form, audit_as_text)
