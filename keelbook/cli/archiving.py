"""export and restore."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from exports.whole import FORMS
from keelbook.campaign import Campaign
from keelbook.cli.shared import (
    at_option,
    deliver,
    form_of,
    given_file,
    open_campaign,
    out_option,
    progress,
    say,
)
from ledger.text.language import N_, _


@click.command(
    "export", help=N_("Write the whole campaign to a file."), epilog="keelbook export -o club.jsonl"
)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMS), case_sensitive=False),
    help=N_("The format. By default the extension of OUT decides."),
)
@at_option
@click.option(
    "--notes",
    is_flag=True,
    help=N_("Put people's notes into the pocket copy (html). Other formats always hold them."),
)
@out_option
def export_command(form: Any, at: str | None, notes: bool, out: Path | None) -> None:
    form = form_of(form, out, list(FORMS))
    if out is None or str(out) == "-":
        with TemporaryDirectory() as folder:
            open_campaign().export(draft := Path(folder, "export"), form, at, notes=notes, progress=progress)
            deliver(draft.read_bytes(), None)
        return
    open_campaign().export(out, form, at, notes=notes, progress=progress)
    say(_("Wrote {path}.", path=out))


@click.command(
    "restore",
    help=N_("Make a campaign from an archive. An existing file is never overwritten."),
    epilog="keelbook -f restored.keelbook restore club.jsonl",
)
@click.argument("archive", type=click.Path(path_type=Path))
def restore_command(archive: Path) -> None:
    path = given_file() or Path(f"{archive.stem}.keelbook")
    with Campaign.restore(archive, path) as campaign:
        say(_("Restored {path}. Compare its checkpoint with the club's:", path=path))
        click.echo(campaign.checkpoint())
