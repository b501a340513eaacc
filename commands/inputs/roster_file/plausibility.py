"""Remarks on figures that look like slips. The bounds are the club's book, the die and the supplement."""

from collections.abc import Iterator, Mapping
from typing import Any

from commands.rules.recruiting.ranks import STARTING_XP
from ledger.model.vocabulary import Characteristic, Rank
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.warband.ranks import PROFILES

FACES = range(1, 7)
Values = Mapping[str, Any]
Remarks = Iterator[tuple[str, str]]
"""Each with the key of the value that it concerns."""


def of_warband(warband: Values, book: Values) -> Remarks:
    for key in ("gold", "luck"):
        if isinstance(warband.get(key), int) and warband[key] < 0:
            yield key, _("{value} is below zero.", value=warband[key])
    if isinstance(luck := warband.get("luck"), int) and luck > book.get("luck.cap", luck):
        yield "luck", _beyond(_("Luck"), luck, book["luck.cap"])


def of_officer(officer: Values, book: Values) -> Remarks:
    rank = Rank(officer["rank"])
    for each in Characteristic:
        if (score := officer.get(each)) is None:
            continue
        best, worst = book.get(f"caps.{each}"), book.get(f"floors.{each}")
        low, high = (worst, best) if each is Characteristic.FIGHT else (best, worst)
        if low is not None and score < low:
            yield each, _beyond(each.label, score, low)
        elif high is not None and score > high:
            yield each, _beyond(each.label, score, high)
        elif (low is None and score < FACES[0]) or (high is None and score > FACES[-1]):
            said = _(
                "{what} {value} looks like a slip: the rank {rank} starts with {usual}.",
                what=each.label,
                value=score,
                rank=rank.label,
                usual=getattr(PROFILES[rank], each),
            )
            yield each, said
    start = STARTING_XP.get(rank, book.get("xp.skilled", 0))
    if officer.get("xp", start) < start:
        said = _(
            "XP {value} is less than the {usual} with which the rank {rank} starts.",
            value=officer["xp"],
            usual=start,
            rank=rank.label,
        )
        yield "xp", said
    if officer["primary"] == officer["secondary"]:
        yield "secondary", _("{name} needs two different skill lists.", name=officer["name"])


def of_ship(ship: Values, book: Values) -> Remarks:
    if "guns" not in ship:
        yield "name", _("It is read as a ship with no guns.")
    for key, most in book.items():
        if fold(key) == fold(f"ships.{ship['model']}.most_guns") and ship.get("guns", 0) > most:
            yield "guns", _beyond(_("Guns"), ship["guns"], most)


def _beyond(what: str, value: int, bound: int) -> str:
    return _(
        "{what} {value} is beyond the bound of {bound} in the club's book.",
        what=what,
        value=value,
        bound=bound,
    )
