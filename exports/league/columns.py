"""The columns of the standings, shared by every format. One that the book has no figures for is absent."""

from collections.abc import Sequence
from itertools import count, product

from attrs import frozen

from ledger.model.league import tally_title
from ledger.text.language import _
from ledger.text.league_points import points_in_words
from projections.league.standings import Standing


@frozen
class Column:
    key: str
    """A field of `Standing`, or "tallies"."""
    title: str
    short: str = ""
    """A letter that stands for the title where room is scarce."""
    tally: str | None = None

    def cell(self, row: Standing) -> str:
        value = row.tallies.get(self.tally) if self.tally else getattr(row, self.key)
        if value is None:
            return "-"
        if self.key in ("points", "adjustment"):
            return points_in_words(value, signed=self.key == "adjustment")
        return str(value)


def place_of(row: Standing) -> str:
    """A warband that has left is shown without one."""
    return "" if row.retired else str(row.place)


def lettered(rows: Sequence[Standing]) -> list[tuple[str, Standing]]:
    """A, B, C and so on, to head the columns of who met whom. Places would not do: equals share one."""
    alphabet = _("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    letters = ("".join(each) for n in count(1) for each in product(alphabet, repeat=n))
    return list(zip(letters, rows, strict=False))


def league_columns(rows: Sequence[Standing]) -> list[Column]:
    return [*result_columns(), *extra_columns(rows), *score_columns(rows)]


def result_columns() -> list[Column]:
    titles = {"played": _("Played"), "wins": _("Wins"), "draws": _("Draws"), "losses": _("Losses")}
    # One message, since a single letter could not be translated by itself.
    return list(map(Column, titles, titles.values(), _("P W D L").split()))


def extra_columns(rows: Sequence[Standing]) -> list[Column]:
    """Where points came from besides games, once any did."""
    titles = {"byes": _("Byes"), "adjustment": _("Penalties and awards")}
    columns = map(Column, titles, titles.values(), _("B ±").split())
    return [each for each in columns if any(getattr(x, each.key) for x in rows if x.points is not None)]


def score_columns(rows: Sequence[Standing]) -> list[Column]:
    columns = [Column("points", _("Points")), Column("rating", _("Rating"))]
    return [each for each in columns if any(getattr(row, each.key) is not None for row in rows)]


def tally_columns(rows: Sequence[Standing]) -> list[Column]:
    names = dict.fromkeys(name for row in rows for name in row.tallies)
    return [Column("tallies", tally_title(name), tally=name) for name in names]


def purse_columns() -> list[Column]:
    return [Column("luck", _("Luck")), Column("gold", _("Gold"))]


def titled(row: Standing) -> str:
    """The warband, with its player and whether it has left."""
    remarks = ", ".join(filter(None, (row.player, _("Retired") if row.retired else None)))
    return f"{row.warband} ({remarks})" if remarks else row.warband


def legend(columns: Sequence[Column]) -> str:
    return " · ".join(f"{column.short}: {column.title.lower()}" for column in columns if column.short)


def order_in_words(rows: Sequence[Standing]) -> str:
    if any(row.points is not None for row in rows):
        return _("Sorted by points, then wins, draws, Luck and gold.")
    return _("Sorted by wins, then draws, Luck and gold. The supplement names no overall winner.")
