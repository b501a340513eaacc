"""finale and season."""

import sys
from functools import partial
from pathlib import Path

import click

from exports.formats import RENDERERS, render
from exports.terminal.layout import bold, hanging
from keelbook.cli.prompts import agrees
from keelbook.cli.shared import (
    at_option,
    deliver,
    dry_run_option,
    file_format_option,
    form_of,
    format_option,
    open_campaign,
    out_option,
    paper_option,
    say,
    show,
)
from keelbook.season_preview import NextSeason
from ledger.text.language import N_, _

FORMS = list(RENDERERS["Finale"])


@click.command(
    "finale",
    help=N_("Show the season's champion, final table, honours and dead."),
    epilog="keelbook finale -o finale.png",
)
@at_option
@file_format_option(FORMS)
@paper_option
@out_option
def finale_command(at: str | None, form: str | None, paper: str, out: Path | None) -> None:
    form = form_of(form, out, FORMS)
    deliver(render(open_campaign().finale(at), form, paper=paper), out)


@click.command(
    "season",
    help=N_("Start the next season's campaign from this one, which is not changed."),
    epilog="keelbook season -o next.keelbook",
)
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), metavar="NEW", help=N_("The new campaign's file.")
)
@click.option(
    "--warband",
    "warbands",
    multiple=True,
    help=N_("A warband to carry; repeat it for more. By default all that have not retired."),
)
@click.option(
    "--keep-tally",
    "tallies",
    multiple=True,
    help=N_("A tally whose counts are carried; repeat it for more. The others start again at 0."),
)
@click.option("--gold", type=int, metavar="N", help=N_("Gold for every warband, in place of its own."))
@click.option("--luck", type=int, metavar="N", help=N_("Luck for every warband, in place of its own."))
@click.option("--name", help=N_("The campaign's name, for pages and print."))
@click.option("--by", help=N_("Who enters it."))
@dry_run_option
@format_option
def season_command(
    out: Path | None,
    warbands: tuple[str, ...],
    tallies: tuple[str, ...],
    gold: int | None,
    luck: int | None,
    name: str | None,
    by: str | None,
    dry_run: bool,
    form: str,
) -> None:
    if str(out) == "-" or not (out or dry_run):
        raise click.UsageError(_("Name the new campaign's file with -o."))
    begin = partial(
        open_campaign().next_season,
        out,
        warbands=warbands or None,
        keep_tallies=tallies,
        gold=gold,
        luck=luck,
        name=name,
        by=by,
    )
    plan = begin(dry_run=True)
    if form == "text" or dry_run:
        show(plan, form, _as_text)
    if dry_run:
        say(_("This was a dry run. No file was made."))
        return
    if form == "text" and plan.loose_ends and sys.stdin.isatty() and not agrees(_("Begin the next season?")):
        raise click.Abort
    made = begin(expect=plan.follows)
    if form == "json":
        show(made, form, _as_text)
    say(_("Started {path}. To open it: {command}", path=out, command=f'keelbook -f "{out}" serve'))


def _as_text(season: NextSeason) -> str:
    lines = [season.name or _("The next season"), *(f"  {line}" for line in season.carried())]
    for warband in season.warbands:
        lines += ["", bold(str(warband)), *(hanging("  - ", [line]) for line in warband.details)]
    if season.loose_ends:
        lines += ["", _("Not carried as it is"), *(f"  {line}" for line in season.loose_ends)]
    return "\n".join(lines)
