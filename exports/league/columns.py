"""The columns of the standings, shared by every format. One that the book has no figures for is absent."""

from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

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
    letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    return list(zip(letters, rows, strict=False))


def league_columns(rows: Sequence[Standing]) -> list[Column]:
    titles = {"played": _("Played"), "wins": _("Wins"), "draws": _("Draws"), "losses": _("Losses")}
    # One message, since a single letter could not be translated by itself.
    columns = list(map(Column, titles, titles.values(), _("P W D L").split()))
    if any(row.points is not None for row in rows):
        extras = {"byes": _("Byes"), "adjustment": _("Penalties and awards")}
        for column in map(Column, extras, extras.values(), _("B ±").split()):
            if any(getattr(row, column.key) for row in rows):
                columns.append(column)
    for key, title in (("points", _("Points")), ("rating", _("Rating"))):
        if any(getattr(row, key) is not None for row in rows):
            columns.append(Column(key, title))
    return columns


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
