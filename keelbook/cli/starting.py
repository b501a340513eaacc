"""init and demo."""

from pathlib import Path

import click

from exports.sheet.text import sheet_as_text
from exports.terminal.layout import columns, dim
from keelbook.campaign import Campaign
from keelbook.cli.shared import campaigns_here, given_file, say
from keelbook.demo import create_demo
from ledger.text.language import N_, _


@click.command(
    "init",
    help=N_("Start a campaign. An existing file is never overwritten."),
    epilog="keelbook -f club.keelbook init",
)
@click.option("--name", help=N_("The campaign's name, for pages and print."))
def init_command(name: str | None) -> None:
    path = given_file() or next(iter(campaigns_here()), Path("campaign.keelbook"))
    Campaign.create(path, name=name).close()
    say(_("Started {path}. Next, found a warband: {command}", path=path, command=f"{_start(path)} found"))


@click.command("demo", help=N_("Make an example campaign, and show a sheet from it."), epilog="keelbook demo")
def demo_command() -> None:
    path = given_file() or Path("demo.keelbook")
    with Campaign(path) if path.exists() else create_demo(path) as campaign:
        names = campaign.warbands()
        if not names:
            say(
                _(
                    "{path} is a campaign with no warbands. For the example, name a new file with -f.",
                    path=path,
                )
            )
            return
        click.echo(sheet_as_text(campaign.sheet(names[0])))
    start = _start(path)
    tips = [
        (f"{start} log", _("the whole history")),
        (f'{start} sheet "{names[0]}" --at turn:1', _("the sheet as it was")),
        (f'{start} why "{names[min(1, len(names) - 1)]}" luck', _("where a figure came from")),
        ("keelbook --help", _("everything else")),
    ]
    say("\n" + _("The campaign is in {path}. Try:", path=path))
    say("\n".join("  " + row for row in columns([(line, dim(what)) for line, what in tips])))


def _start(path: Path) -> str:
    """How a command line for this campaign begins."""
    return "keelbook" if campaigns_here() == [path] else f'keelbook -f "{path}"'
