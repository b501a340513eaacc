"""The standings, a rating, the tallies and the pairings, for the terminal."""

import json
import shlex
from collections.abc import Sequence

from exports.league.columns import (
    league_columns,
    legend,
    order_in_words,
    purse_columns,
    tally_columns,
    titled,
)
from exports.terminal.layout import bold, columns, dim, hanging
from ledger.text.language import _, written
from projections.league.games import NextGames, PairedGame
from projections.league.rating import Rating
from projections.league.standings import Standing
from projections.league.tallies import TallyAccount


def standings_as_text(rows: Sequence[Standing]) -> str:
    if not rows:
        return _("No warband has joined yet.")
    shown = [*league_columns(rows), *tally_columns(rows), *purse_columns()]
    cells = [
        ["" if row.retired else str(place), titled(row), *(column.cell(row) for column in shown)]
        for place, row in enumerate(rows, 1)
    ]
    heading = ["", _("Warband"), *(column.short or column.title for column in shown)]
    header, *lines = columns([heading, *cells], right={0, *range(2, len(heading))})
    return "\n".join([dim(header), *lines, "", dim(legend(shown)), dim(order_in_words(rows)), *_met(rows)])


def _met(rows: Sequence[Standing]) -> list[str]:
    playing = [row for row in rows if not row.retired]
    if not any(row.met for row in playing):
        return []
    table = [["", "", *map(str, range(1, len(playing) + 1))]]
    for place, row in enumerate(playing, 1):
        games = {each.id: str(each.played) for each in row.met} | {row.id: "x"}
        table.append([str(place), row.warband, *(games.get(rival.id, ".") for rival in playing)])
    header, *lines = columns(table, right={0, *range(2, len(table[0]))})
    return ["", bold(_("Who met whom")), dim(header), *lines]


def rating_as_text(rating: Rating) -> str:
    rows = [
        [line.reason, str(line.count), "×", str(line.each), "=", str(line.change)] for line in rating.lines
    ]
    said = [bold(f"{rating.warband}: {_('Rating')}")]
    if rows:
        *leads, total = columns([*rows, [_("in all"), "", "", "", "", str(rating.total)]], right={1, 3, 5})
        for lead, line in zip(leads, rating.lines, strict=True):
            said.append(hanging(lead + "  ", [line.detail]).rstrip())
        said.append(bold(total))
    return "\n".join([*said, *rating.notes])


def tallies_as_text(accounts: Sequence[TallyAccount]) -> str:
    return "\n\n".join(map(_account, accounts)) or _("The club's book names no tally yet.")


def _account(account: TallyAccount) -> str:
    said = [bold(f"{account.title}: {account.total}")]
    if account.officers:
        said.append(hanging("", [", ".join(f"{man.name} {man.count}" for man in account.officers)]))
    figures = [[f"#{x.entry}", written(x.day), f"{x.change:+}", str(x.balance)] for x in account.lines]
    for lead, line in zip(columns(figures, right={2, 3}), account.lines, strict=True):
        said.append(hanging(lead + "  ", [line.detail]).rstrip())
    return "\n".join(said)


def games_as_text(games: Sequence[PairedGame]) -> list[str]:
    lines = []
    for game in games:
        lines.append(hanging("  ", [game.title]))
        lines += [dim(hanging("      ", game.notes))] if game.notes else []
    return lines


def suggestion_as_text(turn: int, games: Sequence[PairedGame]) -> str:
    if not games:
        return _("Nobody is left to pair in turn {turn}.", turn=turn)
    return "\n".join([bold(_("Suggested for turn {turn}", turn=turn)), *games_as_text(games)])


def how_to_publish(games: Sequence[PairedGame]) -> str:
    flags = (f"--games {_as_a_flag(game.warbands)}" for game in games)
    return f"{_('To publish them, as they are or changed:')}\n  keelbook publish {' '.join(flags)}"


def _as_a_flag(names: Sequence[str]) -> str:
    if all(letter.isalnum() or letter in " -.'«»" for name in names for letter in name):
        return f'"{", ".join(names)}"'
    return shlex.quote(json.dumps({"warbands": names}, ensure_ascii=False))


def next_games_as_text(view: NextGames) -> str:
    if not view.published:
        return _("No pairings are published for turn {turn}.", turn=view.turn)
    lines = [bold(_("Pairings for turn {turn}", turn=view.turn)), *games_as_text(view.games)]
    if view.unpaired:
        lines.append(hanging("", [_("Not paired: {warbands}.", warbands=", ".join(view.unpaired))]))
    return "\n".join(lines)
