"""chronicle, digest and pack."""

import sys
from pathlib import Path

import click

from exports.as_json import to_json
from exports.formats import DOCUMENTS, RENDERERS, render
from keelbook.cli.shared import (
    at_option,
    deliver,
    file_format_option,
    form_of,
    open_campaign,
    out_option,
    paper_option,
)
from ledger.text.language import N_

FORMS = list(RENDERERS["Chronicle"])
PACK_FORMS = list(RENDERERS["Pack"])
DIGEST_FORMS = ["text", "json", *DOCUMENTS["Evening"]]


@click.command(
    "chronicle",
    help=N_("Tell the season: standings, battles, careers and the dead."),
    epilog="keelbook chronicle -o season.pdf",
)
@at_option
@file_format_option(FORMS)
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


@click.command(
    "digest",
    help=N_(
        "Tell the news since the last turn ended, or of one turn or day, as a chat message or a picture."
    ),
    epilog="keelbook digest --at turn:1 -o evening.png",
)
@at_option
@file_format_option(DIGEST_FORMS)
@out_option
def digest_command(at: str | None, form: str | None, out: Path | None) -> None:
    form, campaign = form_of(form, out, DIGEST_FORMS), open_campaign()
    if form in DOCUMENTS["Evening"]:
        deliver(render(campaign.evening(at), form), out)
    else:
        text = campaign.digest(at)
        deliver(text if form == "text" else to_json({"text": text, "checkpoint": text.splitlines()[-1]}), out)


@click.command(
    "pack",
    help=N_("Make a game night's PDF or HTML: the sheets, a post-battle slip and a rules reference."),
    epilog="keelbook pack -o tonight.pdf",
)
@click.argument("warbands", nargs=-1)
@at_option
@file_format_option(PACK_FORMS)
@paper_option
@out_option
def pack_command(
    warbands: tuple[str, ...], at: str | None, form: str | None, paper: str, out: Path | None
) -> None:
    # A name with no extension gets a PDF.
    form = form_of(form, out if out and out.suffix else None, PACK_FORMS)
    deliver(render(open_campaign().pack(warbands, at), form, paper=paper), out)
