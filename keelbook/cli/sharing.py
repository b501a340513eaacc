"""chronicle, digest and pack."""

import sys
from pathlib import Path

import click

from exports.formats import RENDERERS, render
from keelbook.cli.shared import (
    at_option,
    deliver,
    form_of,
    format_option,
    open_campaign,
    out_option,
    paper_option,
    show,
)
from ledger.text.language import N_

FORMS = list(RENDERERS["Chronicle"])


@click.command(
    "chronicle",
    help=N_("Tell the season: standings, battles, careers and the dead."),
    epilog="keelbook chronicle -o season.pdf",
)
@at_option
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    help=N_("The format. By default the extension of OUT decides."),
)
@paper_option
@out_option
def chronicle_command(at: str | None, form: str | None, paper: str, out: Path | None) -> None:
    form, campaign = form_of(form, out, FORMS), open_campaign()
    # Two stages, reading and laying out: typst reports nothing finer.
    with click.progressbar(length=2, file=sys.stderr, hidden=not sys.stderr.isatty(), show_eta=False) as bar:
        chronicle = campaign.chronicle(at)
        bar.update(1)
        content = render(chronicle, form, paper=paper)
        bar.update(1)
    deliver(content, out)


@click.command("digest", help=N_("Sum up the last evening in one chat message."), epilog="keelbook digest")
@at_option
@format_option
def digest_command(at: str | None, form: str) -> None:
    text = open_campaign().digest(at)
    show({"text": text, "checkpoint": text.splitlines()[-1]}, form, lambda _view: text)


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
