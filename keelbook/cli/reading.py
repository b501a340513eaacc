"""log, diff, why, owed and candidates: how a warband stands, and why."""

from typing import Any

import click

from exports.league.text import points_as_text, rating_as_text
from exports.terminal.reports import (
    difference_as_text,
    log_as_text,
    owed_as_text,
    recruiting_as_text,
    statement_as_text,
    succession_as_text,
)
from keelbook.cli.shared import (
    at_option,
    format_option,
    open_campaign,
    show,
)
from keelbook.questions import with_options_in_words
from ledger.text.language import N_, _


@click.command("log", help=N_("Tell the history in plain words."), epilog="keelbook log --officer Hale")
@click.option("--warband", help=N_("Only this warband's entries."))
@click.option("--officer", help=N_("Only this officer's entries."))
@click.option("--item", help=N_("Only the history of the items so called."))
@click.option("--search", metavar="WORDS", help=N_("Only the entries in which all these words occur."))
@at_option
@format_option
def log_command(
    warband: str | None, officer: str | None, item: str | None, search: str | None, at: str | None, form: str
) -> None:
    show(open_campaign().log(warband, officer, at, item=item, search=search), form, log_as_text)


@click.command(
    "diff",
    help=N_("Show what changed in a warband between two points."),
    epilog='keelbook diff "Sea Hounds" turn:1 turn:2',
)
@click.argument("warband")
@click.argument("first", metavar="POINT")
@click.argument("second", metavar="POINT")
@format_option
def diff_command(warband: str, first: str, second: str, form: str) -> None:
    show(open_campaign().diff(warband, first, second), form, difference_as_text)


FIGURES = {
    "luck": N_("Luck"),
    "gold": N_("Gold"),
    "captain": N_("Captain"),
    "rating": N_("Rating"),
    "points": N_("Points"),
}


class FigureChoice(click.Choice[str]):
    """Takes a figure by the name that the sheet gives it, too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        named = {_(label).casefold(): figure for figure, label in FIGURES.items()}
        return super().convert(named.get(str(value).casefold(), value), param, ctx)


@click.command(
    "why",
    help=N_("Explain a warband's Luck, gold, captain, rating or points, line by line."),
    epilog='keelbook why "Sea Hounds" gold',
)
@click.argument("warband")
@click.argument("figure", type=FigureChoice(list(FIGURES), case_sensitive=False))
@at_option
@format_option
def why_command(warband: str, figure: Any, at: str | None, form: str) -> None:
    layouts: Any = {"captain": succession_as_text, "rating": rating_as_text, "points": points_as_text}
    show(open_campaign().why(warband, figure, at), form, layouts.get(figure, statement_as_text))


@click.command("owed", help=N_("List the rolls and choices that are still open."), epilog="keelbook owed")
@format_option
def owed_command(form: str) -> None:
    show(open_campaign().owed(), form, lambda owed: owed_as_text([*map(with_options_in_words, owed)]))


@click.command(
    "candidates",
    help=N_("List this turn's candidates for hire, and the Recruiter's rerolls."),
    epilog='keelbook candidates "Sea Hounds"',
)
@click.argument("warband")
@format_option
def candidates_command(warband: str, form: str) -> None:
    show(open_campaign().candidates(warband), form, recruiting_as_text)
