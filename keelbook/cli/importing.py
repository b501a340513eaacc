"""import: a warband in from a spreadsheet, and the template for one."""

from pathlib import Path
from typing import Any, Literal

import click

from commands.inputs.roster_file import LARGEST_ROSTER
from exports.sheet.spreadsheet import roster_template
from keelbook.cli.applying import report
from keelbook.cli.shared import (
    deliver,
    dry_run_option,
    form_of,
    format_option,
    open_campaign,
    out_option,
    read_input,
)
from ledger.errors import StorageError
from ledger.text.language import N_, _


@click.command(
    "import",
    help=N_("Bring in a warband as it stands, from a csv or xlsx file."),
    epilog="keelbook import roster.xlsx --dry-run",
)
@click.argument("roster", required=False)
@dry_run_option
@click.option("--warband", help=N_("The warband's name, in place of the file's."))
@click.option("--nation", help=N_("Its nation, in place of the file's."))
@click.option("--gold", type=int, help=N_("Its gold, in place of the file's."))
@click.option("--luck", type=int, help=N_("Its Luck, in place of the file's."))
@click.option("--by", help=N_("Who brings it in."))
@click.option("--date", help=N_("The day on which it joins."))
@click.option("--override", help=N_("A reason to bring it in although a rule forbids it."))
@click.option("--key", help=N_("With the same key, a second import records nothing."))
@click.option("--template", is_flag=True, help=N_("Write a roster to fill in."))
@out_option
@format_option
def import_command(
    roster: str | None, dry_run: bool, template: bool, out: Path | None, form: str, **fields: Any
) -> None:
    if template == (roster is not None) or (out and not template):
        raise click.UsageError(_("Give either a roster file, or --template with -o."))
    if roster is None:
        _write_template(out)
        return
    campaign, content = open_campaign(), read_input(roster, LARGEST_ROSTER)
    kind = _form(roster, content)
    report(lambda: [campaign.import_roster(content, kind, dry_run=dry_run, **fields)], dry_run, form)


def _form(name: str, content: bytes) -> Literal["csv", "xlsx"]:
    packed = content.startswith(b"PK\x03\x04") or name.lower().endswith((".xlsx", ".xls", ".ods"))
    return "xlsx" if packed else "csv"


def _write_template(out: Path | None) -> None:
    if out and str(out) != "-" and out.exists():  # It may have been filled in since.
        raise StorageError(_("{path} already exists, and is never overwritten.", path=out))
    deliver(roster_template(form_of(None, out, ("csv", "xlsx"))), out)
