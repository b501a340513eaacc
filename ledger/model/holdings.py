"""The things that a warband owns."""

from ledger.model.vocabulary import Post, Term
from ledger.references import OfficerId, ThingId, WarbandId
from ledger.text.language import N_
from ledger.text.spelling import fold
from ledger.value import frozen_value


class Rapier(Term):
    """The two items that the supplement adds."""

    PLAIN = "rapier", N_("Rapier")
    SUPERIOR = "superior-rapier", N_("Superior rapier")


class HeavyWork(Term):
    """The modifications that a Carpenter does not fit or remove for free."""

    ARMAMENT = "reinforced-armament", N_("Reinforced armament")
    HULL = "reinforced-hull", N_("Reinforced hull")
    HOLD = "roomy-hold", N_("Roomy hold")


def known_name(typed: str) -> str:
    """The id, for a thing that the supplement names in either language. Any other name stays as typed."""
    return str(Rapier.named(typed) or HeavyWork.named(typed) or typed)


def name_key(typed: str) -> str:
    return fold(known_name(typed))


def shown_name(stored: str) -> str:
    return next((term.label for term in (*Rapier, *HeavyWork, *Post) if term == stored), stored)


def counted(stored: str, count: int) -> str:
    return shown_name(stored) if count == 1 else f"{shown_name(stored)} ×{count}"


@frozen_value
class Item:
    """One copy, with an id that follows it from hand to hand."""

    id: ThingId
    name: str
    holder: OfficerId | None = None
    """An officer, or None for the hold."""


@frozen_value
class Modification:
    name: str
    free: bool = False
    """The Carpenter fitted it for nothing."""


@frozen_value
class Ship:
    id: ThingId
    name: str
    model: str
    guns: int
    modifications: tuple[Modification, ...] = ()
    taken_from: WarbandId | None = None
    """The warband from which it was taken as a prize."""


@frozen_value
class Offer:
    """What a rarity roll put on sale in a turn."""

    turn: int
    left: int
