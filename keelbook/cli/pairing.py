"""pairings, and what a terminal shows before it publishes them or ends the turn."""

from typing import Any

import click

from exports.league.text import how_to_publish, next_games_as_text, suggestion_as_text
from exports.terminal.layout import hanging
from exports.terminal.reports import owed_as_text
from keelbook.campaign import Campaign
from keelbook.cli.listing import with_names_apart
from keelbook.cli.prompts import agrees
from keelbook.cli.shared import at_option, format_option, open_campaign, say, show
from keelbook.questions import with_options_in_words
from ledger.text.language import N_, _


@click.command(
    "pairings",
    help=N_("Suggest games for those who have not played in this turn. It records nothing."),
    epilog='keelbook pairings --absent "Sea Hounds"',
)
@click.option("--absent", multiple=True, metavar="WARBAND...", help=N_("A warband to leave out."))
@click.option("--published", is_flag=True, help=N_("Show the published games instead, and which are played."))
@at_option
@format_option
def pairings_command(absent: tuple[str, ...], published: bool, at: str | None, form: str) -> None:
    if absent and published:
        raise click.UsageError(_("--absent changes a suggestion, so it does not go with --published."))
    if at is not None and not published:
        raise click.UsageError(_("A suggestion is for now. --at goes with --published."))
    campaign = open_campaign()
    if published:
        show(campaign.next_games(at), form, next_games_as_text)
        return
    away = with_names_apart(campaign, {"warbands": list(absent)})["warbands"]
    show(campaign.pairings(away), form, lambda games: _in_full(campaign, games))


def _in_full(campaign: Campaign, suggested: list[list[str]]) -> str:
    standing, games = campaign.next_games(), campaign.weigh_games(suggested)
    parts = [next_games_as_text(standing)] if standing.published else []
    parts.append(suggestion_as_text(standing.turn, games))
    return "\n\n".join([*parts, how_to_publish(games)] if games else parts)


def offer_the_suggestion(campaign: Campaign, command: dict[str, Any]) -> None:
    """For a `publish` that names no games. If it is turned down, they are asked for one by one."""
    if "games" not in command and (games := campaign.pairings()):
        say(suggestion_as_text(campaign.next_games().turn, campaign.weigh_games(games)))
        if agrees(_("Publish these?")):
            command["games"] = games


def confirm_the_end(campaign: Campaign) -> None:
    """Asks only if something is left undone."""
    games, owed = campaign.next_games(), campaign.owed()
    if not (games.undone or owed):
        return
    if games.undone:
        say(hanging("", games.undone))
    if owed:
        say(f"{_('Still owed:')}\n{owed_as_text([*map(with_options_in_words, owed)])}")
    if not agrees(_("End turn {turn} all the same?", turn=games.turn)):
        say(_("Nothing was stored."))
        raise click.exceptions.Exit(1)
