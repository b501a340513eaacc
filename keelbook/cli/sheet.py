"""sheet. It stands apart from the other reading commands, so that it loads no rule and no narration."""

from pathlib import Path

import click

from exports.formats import RENDERERS, render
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


@click.command(
    "sheet", help=N_("Show a warband at any point in time."), epilog='keelbook sheet "Sea Hounds" --at turn:2'
)
@click.argument("warband")
@at_option
@click.option(
    "--as-known", is_flag=True, help=N_("As it was believed to be then, without later corrections.")
)
@file_format_option(list(RENDERERS["Sheet"]))
@paper_option
@out_option
def sheet_command(
    warband: str, at: str | None, as_known: bool, form: str | None, paper: str, out: Path | None
) -> None:
    form = form_of(form, out, list(RENDERERS["Sheet"]))
    deliver(render(open_campaign().sheet(warband, at, as_known=as_known), form, paper=paper), out)
