"""What an officer of each rank starts with, and the supplement's prices or the club's own in their place."""

from collections.abc import Mapping
from typing import Any

from ledger.model.holdings import Rapier
from ledger.model.officer import Profile
from ledger.model.vocabulary import Characteristic, Rank, SkillList

PROFILES = {Rank.NOVICE: Profile(2, 5, 5), Rank.SKILLED: Profile(3, 4, 4), Rank.VETERAN: Profile(4, 3, 3)}
MATCHING = {
    SkillList.MELEE: Characteristic.FIGHT,
    SkillList.STRENGTH: Characteristic.FIGHT,
    SkillList.BOATSWAIN: Characteristic.FIGHT,
    SkillList.MUSKETS: Characteristic.SHOOTING,
    SkillList.PISTOLS: Characteristic.SHOOTING,
    SkillList.GUNNER: Characteristic.SHOOTING,
    SkillList.AGILITY: Characteristic.REACTION,
    SkillList.SPEED: Characteristic.REACTION,
    SkillList.NAVIGATOR: Characteristic.REACTION,
}


def starting_profile(rank: Rank, primary: SkillList) -> Profile:
    return PROFILES[rank].improved(MATCHING[primary]) if rank is Rank.NOVICE else PROFILES[rank]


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
