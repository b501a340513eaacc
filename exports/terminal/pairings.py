"""Suggested and published games for the terminal."""

import json
import shlex
from collections.abc import Sequence

from exports.terminal.layout import bold, dim, hanging
from ledger.text.language import _
from projections.pairings.games import NextGames, PairedGame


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
