"""A warband's league points, line by line. The book as it stands counts for all games."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from ledger.text.language import N_, _
from ledger.text.league_points import from_halves
from projections.league.byes import published_byes
from projections.league.meetings import games_of
from projections.replay.world import Reader

_RESULTS = {"win": "won", "draw": "drawn", "loss": "lost"}
PARTS = {"win": N_("Wins"), "draw": N_("Draws"), "loss": N_("Losses"), "bye": N_("Byes")}


@frozen
class PointsLine:
    part: str
    """The last word of its key in the book, or "referee" for a penalty or an award."""
    reason: str
    change: float
    detail: str
    """The battles, the turns, or the referee's reason."""
    count: int | None = None
    each: float | None = None
    entry: int | None = None
    """The referee's lines have an entry, in place of `count` and `each`."""


@frozen
class LeaguePoints:
    warband: str
    of: str
    total: float | None
    """None while the book has no league points."""
    lines: tuple[PointsLine, ...]
    """Their changes add up to the total."""
    notes: tuple[str, ...]


def gives_points(book: Mapping[str, Any]) -> bool:
    return any(f"points.{part}" in book for part in PARTS)


def why_points(reader: Reader, warband: str) -> LeaguePoints:
    name = reader.name(warband)
    if not gives_points(reader.campaign.book):
        return LeaguePoints(name, "points", None, (), (_("The club's book has no league points."),))
    lines = (*_earned(reader, warband), *_from_the_referee(reader, warband))
    unsaid = [game.name for game in games_of(reader, warband) if game.result_of(warband) is None]
    notes = (
        [_("No winner and no draw, so no points: {battles}.", battles=", ".join(unsaid))] if unsaid else []
    )
    return LeaguePoints(name, "points", from_halves(2 * sum(x.change for x in lines)), lines, tuple(notes))


def _earned(reader: Reader, warband: str) -> Iterator[PointsLine]:
    games = games_of(reader, warband)
    counted = {
        part: [game.name for game in games if game.result_of(warband) == result]
        for part, result in _RESULTS.items()
    }
    counted["bye"] = [_("Turn {turn}", turn=n) for n in published_byes(reader, reader.warband(warband))]
    for part, names in counted.items():
        if names:
            each = reader.campaign.book.get(f"points.{part}", 0)
            change = from_halves(2 * each * len(names))
            yield PointsLine(part, _(PARTS[part]), change, ", ".join(names), len(names), each)


def _from_the_referee(reader: Reader, warband: str) -> Iterator[PointsLine]:
    for each in reader.warband(warband).adjustments:
        reason = _("Penalty") if each.halves < 0 else _("Award")
        yield PointsLine("referee", reason, from_halves(each.halves), each.reason, entry=each.entry)
