"""The gap in rating between the sides of a game, and the underdog's bonus.

The bonus is a reminder. Players record what they take with the usual entries.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from ledger.text.language import _
from ledger.value import NOT_IN_JSON
from projections.league.rating import rating_of
from projections.replay.world import Reader


@frozen
class Bonus:
    steps: int
    """How many of the book's gaps are reached. The figures are already multiplied by it."""
    gold: int | None
    luck: int | None
    xp: int | None
    text: str | None

    def __str__(self) -> str:
        parts = [
            _("gold +{n}", n=self.gold) if self.gold else None,
            _("Luck +{n}", n=self.luck) if self.luck else None,
            _("XP +{n}", n=self.xp) if self.xp else None,
            f"{self.text} (×{self.steps})" if self.text and self.steps > 1 else self.text,
        ]
        return ", ".join(filter(None, parts)) or _("step {n}", n=self.steps)


@frozen
class Odds:
    """One side of a game."""

    warband: str
    rating: int
    gap: int
    """How far it is behind the highest rating in the game."""
    bonus: Bonus | None
    id: str = field(metadata=NOT_IN_JSON, eq=False)


def odds(reader: Reader, warbands: Sequence[str]) -> tuple[Odds, ...]:
    """For the sides with these ids, in that order. Empty while the book has no rating."""
    ratings = {side: rating for side in warbands if (rating := rating_of(reader, side)) is not None}
    top, book = max(ratings.values(), default=0), reader.campaign.book
    return tuple(
        Odds(reader.name(side), rating, top - rating, bonus_for(book, top - rating), side)
        for side, rating in ratings.items()
    )


def bonus_for(book: Mapping[str, Any], gap: int) -> Bonus | None:
    """Where the book has a bonus and no gaps, any gap is one step."""
    if not any(key.startswith("underdog.") for key in book):
        return None
    steps = sum(gap >= least for least in book.get("underdog.gaps") or [1])
    gold, luck, xp = (
        book[key] * steps if key in book else None
        for key in ("underdog.gold", "underdog.luck", "underdog.xp")
    )
    return Bonus(steps, gold, luck, xp, book.get("underdog.text")) if steps else None


def odds_in_words(sides: Sequence[Odds]) -> list[str]:
    """The ratings, then a line for each side that is behind."""
    if len(sides) < 2:
        return []
    said = [_("Ratings: {ratings}.", ratings=", ".join(f"{side.warband} {side.rating}" for side in sides))]
    for side in sides:
        if side.bonus:
            said.append(
                _(
                    "{warband} is {gap} behind. Underdog's bonus: {bonus}.",
                    warband=side.warband,
                    gap=side.gap,
                    bonus=str(side.bonus).rstrip("."),
                )
            )
        elif side.gap:
            said.append(_("{warband} is {gap} behind.", warband=side.warband, gap=side.gap))
    if any(side.bonus for side in sides):
        said.append(_("The bonus is the club's own rule, and only a reminder: record what is taken."))
    return said
