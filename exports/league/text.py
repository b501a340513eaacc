"""The standings, points, a rating, the tallies and the pairings, for the terminal."""

import json
import shlex
from collections.abc import Sequence

from exports.league.columns import (
    league_columns,
    legend,
    lettered,
    order_in_words,
    place_of,
    purse_columns,
    tally_columns,
    titled,
)
from exports.terminal.layout import bold, columns, dim, hanging
from ledger.text.language import _, written
from ledger.text.league_points import points_in_words
from projections.league.games import NextGames, PairedGame
from projections.league.points import LeaguePoints
from projections.league.rating import Rating
from projections.league.standings import Standing
from projections.league.tallies import TallyAccount


def standings_as_text(rows: Sequence[Standing]) -> str:
    if not rows:
        return _("No warband has joined yet.")
    shown = [*league_columns(rows), *tally_columns(rows), *purse_columns()]
    cells = [[place_of(row), titled(row), *(column.cell(row) for column in shown)] for row in rows]
    heading = ["", _("Warband"), *(column.short or column.title for column in shown)]
    header, *lines = columns([heading, *cells], right={0, *range(2, len(heading))})
    return "\n".join([dim(header), *lines, "", dim(legend(shown)), dim(order_in_words(rows)), *_met(rows)])


def _met(rows: Sequence[Standing]) -> list[str]:
    playing = [row for row in rows if not row.retired]
    if not any(row.met for row in playing):
        return []
    table = [["", "", *(letter for letter, _row in lettered(playing))]]
    for letter, row in lettered(playing):
        games = {each.id: str(each.played) for each in row.met} | {row.id: "x"}
        table.append([letter, row.warband, *(games.get(rival.id, ".") for rival in playing)])
    header, *lines = columns(table, right={0, *range(2, len(table[0]))})
    return ["", bold(_("Who met whom")), dim(header), *lines]


def points_as_text(points: LeaguePoints) -> str:
    said = [bold(f"{points.warband}: {_('Points')}")]
    if points.total is not None:
        rows = [
            [
                line.reason,
                f"#{line.entry}" if line.each is None else f"{line.count} × {points_in_words(line.each)}",
                points_in_words(line.change, signed=True),
            ]
            for line in points.lines
        ]
        *leads, total = columns([*rows, [_("in all"), "", points_in_words(points.total)]], right={2})
        said += [hanging(lead + "  ", [x.detail]) for lead, x in zip(leads, points.lines, strict=True)]
        said.append(bold(total))
    return "\n".join([*said, *points.notes])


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
