"""What things cost, by the club's book and the supplement: what a player plans his spending by."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from ledger.model.campaign import Campaign
from ledger.model.holdings import shown_name
from ledger.model.vocabulary import Rank
from ledger.text.language import N_, _, ngettext
from ledger.text.spelling import fold
from projections.book.keys import SECTIONS
from projections.warband.ranks import SUPPLEMENTS_FIGURES, hire_price
from projections.warband.sheet import Sheet

_CREW = {"prices.sailor": N_("One sailor"), "prices.gun": N_("One gun")}


@frozen
class Price:
    name: str
    gold: int | None
    """None where the book knows the thing and not its price."""
    terms: tuple[str, ...] = ()


@frozen
class PriceTable:
    title: str
    prices: tuple[Price, ...]


def price_list(campaign: Campaign, sheets: Iterable[Sheet]) -> tuple[PriceTable, ...]:
    """List prices, before any ability."""
    book = campaign.book
    figures, owned = {**SUPPLEMENTS_FIGURES, **book}, spellings(sheets, campaign.spellings)
    tables = {
        _("Officers"): [Price(rank.label, hire_price(book, rank)) for rank in Rank],
        _(SECTIONS["prices"]): [Price(_(name), book[key]) for key, name in _CREW.items() if key in book],
        _("Gear"): _by_name("items", figures, owned),
        _("Ships"): _by_name("ships", figures, owned),
        _("Ship modifications"): _by_name("modifications", figures, owned),
    }
    return tuple(PriceTable(title, tuple(prices)) for title, prices in tables.items() if prices)


def spellings(sheets: Iterable[Sheet], in_the_book: Mapping[str, str]) -> dict[str, str]:
    """By its folded name, each thing as the book spells it, or else its first owner."""
    names = list(in_the_book.values())
    for sheet in sheets:
        names += [
            stack.name for gear in (sheet.hold, *(man.gear for man in sheet.officers)) for stack in gear
        ]
        names += [name for ship in sheet.ships for name in (ship.model, *ship.modifications)]
    return {fold(name): name for name in reversed(names)}


def _by_name(section: str, figures: Mapping[str, Any], owned: Mapping[str, str]) -> list[Price]:
    rows: dict[str, dict[str, Any]] = {}
    for key, value in figures.items():
        if key.startswith(f"{section}."):
            name, _dot, column = key.removeprefix(f"{section}.").rpartition(".")
            rows.setdefault(name, {})[column] = value
    prices = (Price(_title(name, owned), row.get("price"), tuple(_terms(row))) for name, row in rows.items())
    return sorted(prices, key=lambda price: fold(price.name))


def _title(name: str, owned: Mapping[str, str]) -> str:
    shown = shown_name(name)
    return owned.get(name, name.capitalize()) if shown == name else shown


def _terms(row: Mapping[str, Any]) -> Iterator[str]:
    if "guns" in row:
        yield ngettext("{n} gun", "{n} guns", row["guns"])
    if "most_guns" in row:
        yield _("most guns: {n}", n=row["most_guns"])
    if row.get("rarity", "common") != "common":
        yield _("rarity: {roll}", roll=row["rarity"])
    if "resale" in row:
        yield _("sells for {n}", n=row["resale"])
