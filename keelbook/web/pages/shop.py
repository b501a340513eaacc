"""The shop: what the book has for sale, and a page for each item and ship that is owned."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.engine.fields import RARITIES
from keelbook import Book, Sheet
from keelbook.web.addresses import this_page
from keelbook.web.context import club, is_referee, player, sheets
from keelbook.web.forms import (
    posted,
    submission,
)
from keelbook.web.forms.between_games import (
    between_games_page,
    owed_for,
    recorded,
    rivals_of,
)
from keelbook.web.forms.shopping import BUILDERS, name_what_the_book_lacks
from ledger.model.holdings import HeavyWork, Rapier, name_key, shown_name
from ledger.text.language import _, ngettext
from ledger.text.spelling import fold
from projections.book.price_list import spellings
from projections.warband.ranks import SUPPLEMENTS_FIGURES
from projections.warband.sheet import Stack

page = Blueprint("shop", __name__)
VIEWS = ("gear", "ship", "crew", "sell")


@page.route("/w/<warband>/shop", methods=["GET", "POST"])
def shop(warband: str) -> ResponseReturnValue:
    """`view` picks a part of it, and `item` or `ship` a thing that is owned. `first` follows a founding."""
    sheet = club().sheet(warband)
    kept = {key: request.args[key] for key in ("view", "ship", "officer", "first") if key in request.args}
    if "item" in request.args or posted("scrap"):  # The thing may be gone afterwards.
        kept = {"view": "sell"}
    if done := recorded(sheet, BUILDERS, this_page(kept)):
        return done
    if error := submission().error:
        name_what_the_book_lacks(error)
    book = club().book()
    shared = {
        "questions": owed_for(sheet, "shopping", "ship-order", "fitting"),
        "book": book.figures,
        "rarities": [(each, _("Common") if each == "common" else each) for each in RARITIES],
        "first": request.args.get("first"),
    }
    template, values = _item(sheet, book) or _ship_owned(sheet, book) or _counter(sheet, book)
    return between_games_page(template, sheet, **shared, **values)


Shown = tuple[str, dict[str, Any]]
"""A template, and its values."""


def _holders(sheet: Sheet) -> list[tuple[str, str, tuple[Stack, ...]]]:
    at_hand = [man for man in sheet.officers if man.serving and not man.captor]
    return [("", _("Hold"), sheet.hold), *((man.id, man.name, man.gear) for man in at_hand)]


def _item(sheet: Sheet, book: Book) -> Shown | None:
    wanted, holders = (request.args.get("officer", ""), request.args.get("item")), _holders(sheet)
    for key, name, stack in ((key, name, stack) for key, name, gear in holders for stack in gear):
        if (key, stack.name) == wanted:
            return "shop_item.html", {
                "stack": stack,
                "holder": key,
                "holder_name": name,
                "takers": [each[:2] for each in holders if each[0] != key],
                "rivals": [(each.id, each.warband) for each in rivals_of(sheet)],
                "resale": book.figures.get(f"items.{name_key(stack.name)}.resale"),
            }
    return None


def _ship_owned(sheet: Sheet, book: Book) -> Shown | None:
    if not (ship := next((each for each in sheet.ships if each.name == request.args.get("ship")), None)):
        return None
    has = set(map(name_key, ship.modifications))
    known = [*HeavyWork, *(name for each in sheet.ships for name in each.modifications)]
    return "shop_ship.html", {
        "ship": ship,
        "fitted": [(name, shown_name(name)) for name in ship.modifications],
        "modifications": [
            each for each in _wares(sheet, book, "modifications", known) if each.key not in has
        ],
    }


def _counter(sheet: Sheet, book: Book) -> Shown:
    usual = "sell" if "item" in request.args else "ship" if "ship" in request.args else "gear"
    view = view if (view := request.args.get("view")) in VIEWS else usual
    holders = _holders(sheet)
    values: dict[str, Any] = {
        "view": view,
        "holders": holders,
        "officers": [each[:2] for each in holders[1:]],
    }
    if view == "gear":
        values["wares"] = _wares(sheet, book, "items", Rapier)
    elif view == "ship":
        on_offer = club().ships_on_offer(sheet.id, player())
        names = {each.id: each.warband for each in rivals_of(sheet)}
        values |= {
            "models": _wares(sheet, book, "ships"),
            "prizes": [(f"{key}/{ship}", ship, names[key]) for key, ship in on_offer.prizes if key in names],
            "may_start": on_offer.starting or (is_referee() and not sheet.ships),
        }
    return "shop.html", values


class Ware(NamedTuple):
    key: str
    name: str
    terms: str


def _wares(sheet: Sheet, book: Book, section: str, known: Iterable[str] = ()) -> list[Ware]:
    """What that section of the book lists, and the `known` things that it may not."""
    topics = [topic for each in book.sections if each.id == section for topic in each.topics]
    listed = {figure.path[1] for topic in topics for figure in topic.figures}
    spelt, figures = spellings(sheets(), book.spellings), SUPPLEMENTS_FIGURES | dict(book.figures)
    owned: Counter[str] = Counter()
    for stack in (stack for _key, _name, gear in _holders(sheet) for stack in gear if section == "items"):
        owned[name_key(stack.name)] += stack.count
    wares = []
    for key in set(map(name_key, [*listed, *known])):
        price, guns, rarity = (figures.get(f"{section}.{key}.{each}") for each in ("price", "guns", "rarity"))
        terms = (
            price is not None and _("{n} gold", n=price),
            guns is not None and ngettext("{n} gun", "{n} guns", guns),
            rarity not in (None, "common") and _("rare: {roll}", roll=rarity),
            owned[key] and _("you have {n}", n=owned[key]),
        )
        name = shown_name(key) if shown_name(key) != key else spelt.get(key, key.capitalize())
        wares.append(Ware(key, name, " · ".join(each for each in terms if each)))
    return sorted(wares, key=lambda each: fold(each.name))
