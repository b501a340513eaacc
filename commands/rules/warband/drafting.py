"""A warband before it is founded: what its officers cost, and which abilities each may still take."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from commands.rules.warband.founding import ABILITY_FEES
from ledger.model.vocabulary import Ability, Nation, Rank
from projections.book.house_terms import open_to
from projections.warband.ranks import hire_price


@frozen
class DraftedOfficer:
    price: int
    fee: int
    abilities: tuple[Ability, ...]
    """Those that he may choose from, his own included."""


@frozen
class Draft:
    officers: tuple[DraftedOfficer, ...]
    prices: int
    fees: int
    left: int | None
    """None while the starting gold is unknown."""


def draft_warband(
    book: Mapping[str, Any],
    nation: Nation | None,
    gold: int | None,
    officers: Sequence[tuple[Rank, Ability | None]],
    pool: Sequence[Ability] = tuple(Ability),
) -> Draft:
    """The first officer is the captain. An ability that a man cannot have is left out, and costs nothing.

    `pool` is the campaign's abilities; by default, all that there are.
    """
    held: dict[int, Ability] = {}
    for place, (_rank, ability) in enumerate(officers):
        if ability and ability in _choices(book, pool, nation, place, held):
            held[place] = ability
    fees = dict(zip(filter(None, held), ABILITY_FEES, strict=False))
    drafted = tuple(
        DraftedOfficer(
            book.get(f"founding.price.{rank}", hire_price(book, rank)),
            fees.get(place, 0),
            _choices(book, pool, nation, place, held),
        )
        for place, (rank, _ability) in enumerate(officers)
    )
    prices, paid = sum(man.price for man in drafted), sum(fees.values())
    purse = book.get("founding.gold") if gold is None else gold
    return Draft(drafted, prices, paid, None if purse is None else purse - prices - paid)


def _choices(
    book: Mapping[str, Any],
    pool: Sequence[Ability],
    nation: Nation | None,
    place: int,
    held: Mapping[int, Ability],
) -> tuple[Ability, ...]:
    """Until the nation is chosen, only those that every nation may take."""
    others = {holder: ability for holder, ability in held.items() if holder != place}
    if place and len(others.keys() - {0}) >= len(ABILITY_FEES):
        return ()
    legal = [open_to(book, pool, each, captain=not place) for each in ([nation] if nation else Nation)]
    return tuple(a for a in pool if a not in others.values() and all(a in each for each in legal))
