"""The supplement's prices, and the club's own in their place. Rules charge them, and pages show them."""

from collections.abc import Mapping
from typing import Any

from ledger.model.holdings import Rapier
from ledger.model.vocabulary import Rank

RANK_PRICES = {Rank.NOVICE: 20, Rank.SKILLED: 40, Rank.VETERAN: 60}
RAPIER_PRICES = {Rapier.PLAIN: 6, Rapier.SUPERIOR: 20}
SUPPLEMENTS_FIGURES: dict[str, Any] = {
    **{f"hire.price.{rank}": price for rank, price in RANK_PRICES.items()},
    **{f"items.{rapier}.price": price for rapier, price in RAPIER_PRICES.items()},
    f"items.{Rapier.PLAIN}.rarity": "d3-1",
    f"items.{Rapier.SUPERIOR}.rarity": "5+",
}
"""By the key under which the book may replace each."""


def hire_price(book: Mapping[str, Any], rank: Rank) -> int:
    return int(book.get(f"hire.price.{rank}", RANK_PRICES[rank]))


def rapier_price(book: Mapping[str, Any], rapier: Rapier) -> int:
    return int(book.get(f"items.{rapier}.price", RAPIER_PRICES[rapier]))
