"""import: a warband in from a spreadsheet, and the template for one."""

from pathlib import Path
from typing import Any, Literal

import click
from attrs import evolve

from commands.inputs.roster_file import LARGEST_ROSTER
from commands.inputs.roster_file.report import BadRoster, RosterReceipt, RosterReport
from exports.sheet.spreadsheet import roster_template
from exports.terminal.layout import bold, hanging
from keelbook.cli.applying import receipts_as_text
from keelbook.cli.shared import (
    deliver,
    dry_run_option,
    form_of,
    format_option,
    open_campaign,
    out_option,
    read_input,
    say,
    show,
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
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=MEANING",
    help=N_("What a heading means, by its text or its cell: Loadout=gear, G6=xp, Level=skip."),
)
@click.option("--skip-sheet", "skip_sheets", multiple=True, help=N_("A sheet of the workbook to leave out."))
@click.option("--by", help=N_("Who brings it in."))
@click.option("--date", help=N_("The day on which it joins."))
@click.option("--override", help=N_("A reason to bring it in although a rule forbids it."))
@click.option("--key", help=N_("With the same key, a second import records nothing."))
@click.option("--template", is_flag=True, help=N_("Write a roster to fill in."))
@out_option
@format_option
def import_command(
    roster: str | None,
    dry_run: bool,
    template: bool,
    out: Path | None,
    form: str,
    columns: tuple[str, ...],
    **fields: Any,
) -> None:
    if template == (roster is not None) or (out and not template):
        raise click.UsageError(_("Give either a roster file, or --template with -o."))
    if roster is None:
        _write_template(out)
        return
    campaign, content = open_campaign(), read_input(roster, LARGEST_ROSTER)
    kind, meanings = _form(roster, content), dict(map(_meaning, columns))
    try:
        receipt = campaign.import_roster(content, kind, dry_run=dry_run, columns=meanings, **fields)
    except BadRoster as bad:
        if dry_run:
            show({"roster": bad.roster}, form, lambda view: _as_text(view["roster"], in_full=True))
        raise
    show([receipt], form, lambda view: _receipt_as_text(view[0], dry_run))
    if dry_run:
        say(_("Dry run: nothing was rolled or stored."))


def _meaning(typed: str) -> tuple[str, str]:
    heading, _sign, meaning = typed.rpartition("=")
    if not heading.strip():
        raise click.UsageError(_("Write --column as a heading and its meaning, such as Loadout=gear."))
    return heading, meaning


def _receipt_as_text(receipt: RosterReceipt, dry_run: bool) -> str:
    warnings = set(receipt.roster.warnings())
    told = evolve(receipt, lines=tuple(line for line in receipt.lines if line not in warnings))
    return f"{receipts_as_text([told])}\n{_as_text(receipt.roster, in_full=dry_run)}".rstrip()


def _as_text(roster: RosterReport, in_full: bool) -> str:
    """What needs a look comes last, where it stays in sight."""
    read = [f"{owner}: {cells}" for owner, cells in roster.read_in_words()] if in_full else []
    lists = {
        _("Cells read"): read,
        _("Passed over"): roster.passed_in_words(doubtful=False),
        _("Passed over, but may be part of the warband"): roster.passed_in_words(doubtful=True),
        _("Check these"): roster.remarks_in_words(),
    }
    parts = [
        part
        for title, lines in lists.items()
        if lines
        for part in (bold(title), *(hanging("  - ", [line]) for line in lines))
    ]
    if in_full and any(not (each.recognised or each.assigned) for each in roster.columns):
        parts.append(_('To say what a heading means, add an option such as --column "Loadout=gear".'))
    return "\n".join(parts)


def _form(name: str, content: bytes) -> Literal["csv", "xlsx"]:
    packed = content.startswith(b"PK\x03\x04") or name.lower().endswith((".xlsx", ".xls", ".ods"))
    return "xlsx" if packed else "csv"


def _write_template(out: Path | None) -> None:
    if out and str(out) != "-" and out.exists():  # It may have been filled in since.
        raise StorageError(_("{path} already exists, and is never overwritten.", path=out))
    deliver(roster_template(form_of(None, out, ("csv", "xlsx"))), out)
