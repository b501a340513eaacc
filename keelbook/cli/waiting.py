"""waiting."""

import sys

import click

from exports.terminal.reports import numbered
from keelbook.cli.applying import report
from keelbook.cli.past import record_asking
from keelbook.cli.shared import dry_run_option, format_option, open_campaign, show
from ledger.errors import Refused
from ledger.text.language import N_, _
from projections.record.waiting import Waiting


@click.command(
    "waiting",
    help=N_("List what players have left for the referee, or record one of those."),
    epilog="keelbook waiting --take 44",
)
@click.option("--take", type=int, metavar="N", help=N_("Record what this entry asks for."))
@click.option(
    "--keep-all", is_flag=True, help=N_("Keep everything that was played, although it now breaks a rule.")
)
@click.option("--same-game", is_flag=True, help=N_("Take it as a second account of a game that is recorded."))
@dry_run_option
@format_option
def waiting_command(take: int | None, keep_all: bool, same_game: bool, dry_run: bool, form: str) -> None:
    campaign = open_campaign()
    if take is None:
        show(campaign.waiting(), form, _as_text)
        return
    if not (asked := next((each for each in campaign.waiting() if each.entry == take), None)):
        raise Refused(_("Entry {n} holds nothing that waits for the referee.", n=take))
    told = campaign.as_same_game(asked) if same_game else asked.commands
    commands = [each | ({"keep_all": True} if keep_all and each["do"] != "dispute" else {}) for each in told]
    if sys.stdin.isatty() and form == "text":
        report(lambda: record_asking(campaign, commands, dry_run=dry_run), dry_run, form)
    else:
        report(lambda: campaign.apply(commands, dry_run=dry_run), dry_run, form)


def _as_text(tray: list[Waiting]) -> str:
    told = [numbered(each.entry, [*each.lines, f"keelbook waiting --take {each.entry}"]) for each in tray]
    return "\n".join(told) or _("Nothing waits for the referee.")
