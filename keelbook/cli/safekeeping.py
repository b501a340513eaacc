"""backups, salvage, export and restore."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from exports.whole import FORMS
from keelbook.campaign import Campaign
from keelbook.cli.shared import (
    at_option,
    campaign_path,
    deliver,
    file_format_option,
    form_of,
    format_option,
    given_file,
    open_campaign,
    out_option,
    progress,
    say,
    show,
)
from keelbook.salvaging import Salvage, salvage
from ledger.storage.backup_list import Backups, survey
from ledger.text.language import N_, _, written


@click.command(
    "salvage",
    help=N_("Copy what is sound in a damaged campaign to a new file."),
    epilog="keelbook -f club.keelbook salvage -o saved.keelbook",
)
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="NEW",
    help=N_("The file to write."),
)
@format_option
def salvage_command(out: Path, form: str) -> None:
    saved = salvage(campaign_path(), out)
    show(saved, form, _salvage_as_text)
    if saved.path is None:
        click.get_current_context().exit(1)


def _salvage_as_text(saved: Salvage) -> str:
    lines = [*saved.lines, *filter(None, [saved.checkpoint])]
    for each in saved.left_out:
        doubt = "" if each.intact else _("No seal vouches for this one: any of it may be wrong.")
        command = [json.dumps(each.command, ensure_ascii=False)] if each.command else []
        lines += ["", "  ".join(written(part) for part in (f"#{each.entry}", each.day, doubt) if part)]
        lines += [f"  {line}" for line in (*each.lines, *command, *each.scraps)]
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


@click.command(
    "backups",
    help=N_("List the backups, or name a second folder for them."),
    epilog="keelbook backups --folder E:/Keelbook",
)
@click.option(
    "--folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=N_("Also copy this computer's campaigns there: a stick, or a synced folder."),
)
@click.option("--no-folder", is_flag=True, help=N_("Stop copying to the second folder."))
@format_option
def backups_command(folder: Path | None, no_folder: bool, form: str) -> None:
    if folder and no_folder:
        raise click.UsageError(_("Give --folder or --no-folder, not both."))
    failures = []
    if folder or no_folder:
        campaign = open_campaign()
        campaign.set_backup_folder(folder)
        failures = campaign.backup_failures
    if not (backups := survey(campaign_path())).copies:
        open_campaign()  # It says what is wrong with a mistyped name.
    show(backups, form, _backups_as_text)
    for failure in failures:
        say(failure)


def _backups_as_text(backups: Backups) -> str:
    copies = (f"  {copy.when()} · {copy.facts()}\n    {copy.path}" for copy in backups.copies)
    return "\n".join([*backups.lines, *copies])


@click.command(
    "export", help=N_("Write the whole campaign to a file."), epilog="keelbook export -o club.jsonl"
)
@file_format_option(list(FORMS))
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
    help=N_("Make a campaign from an archive or a club file. An existing file is never overwritten."),
    epilog="keelbook -f restored.keelbook restore club.jsonl",
)
@click.argument("archive", type=click.Path(path_type=Path))
def restore_command(archive: Path) -> None:
    path = given_file() or Path(f"{archive.stem}.keelbook")
    with Campaign.restore(archive, path) as campaign:
        say(_("Restored {path}. Compare its checkpoint with the club's:", path=path))
        click.echo(campaign.checkpoint())
