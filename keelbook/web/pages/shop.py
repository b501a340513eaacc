"""Items, sailors and ships. A rarity die is never offered: where one is needed, it comes as a question."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.engine.fields import RARITIES
from keelbook import Book, InvalidInput, KeelbookError, MissingField, Sheet
from keelbook.web.addresses import this_page
from keelbook.web.context import club, is_referee, player, sheets
from keelbook.web.forms import (
    Command,
    filled,
    form_inputs,
    number,
    posted,
    read_from,
    submission,
    text,
    ticked,
)
from keelbook.web.forms.between_games import (
    Builder,
    between_games_page,
    officer_named,
    owed_for,
    recorded,
    rivals_of,
    signed,
    warband_chosen,
    warband_command,
)
from ledger.model.holdings import HeavyWork, Rapier, name_key, shown_name
from ledger.text.language import _, ngettext
from ledger.text.spelling import fold, quoted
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
        _name_what_the_book_lacks(error)
    book = club().book()
    shared = {
        "questions": owed_for(sheet, "shopping", "ship-order", "fitting"),
        "book": book.figures,
        "rarities": [(each, _("Common") if each == "common" else each) for each in RARITIES],
        "first": request.args.get("first"),
    }
    template, values = _item(sheet, book) or _ship_owned(sheet, book) or _counter(sheet, book)
    return between_games_page(template, sheet, **shared, **values)


def _name_what_the_book_lacks(error: KeelbookError) -> None:
    if not isinstance(error, MissingField) or error.field not in ("price", "gun_price", "guns"):
        return
    named = (text(_input_for(each)) for each in ("item", "model", "modification"))
    thing = quoted(shown_name(next(filter(None, named), None) or _owned("stack")[1] or ""))
    if error.field == "guns":
        lack = _("The club's book does not say how many guns {thing} has.", thing=thing)
    elif error.field == "gun_price" or text("form") == "guns":
        lack = _("The club's book has no price for a gun.")
    elif text("form") == "sailors":
        lack = _("The club's book has no price for a sailor.")
    elif text("how") == "sell":
        lack = _("The club's book does not say what {thing} sells for.", thing=thing)
    elif text("sign") == "minus":
        lack = _("The club's book has no price for taking off {thing}.", thing=thing)
    else:
        lack = _("The club's book has no price for {thing}.", thing=thing)
    error.plain = f"{lack} {_('Look it up in your rulebook.')}"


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


def _input_for(name: str) -> str:
    """A name that is typed goes before the row that is picked."""
    return f"other_{name}" if text(f"other_{name}") else name


def _owned(name: str) -> tuple[str | None, str | None]:
    """Reads an option that joins an owner's id and the name of his thing."""
    owner, _slash, thing = (text(name) or "").partition("/")
    return owner or None, thing or None


def _count(name: str) -> int | str | None:
    """A stepper shows 0 by being empty."""
    return 0 if form_inputs().get(name) == "" else number(name)


def _price() -> Command:
    return filled(price=number("price"), remember=ticked("remember"))


def _terms() -> Command:
    return _price() | filled(rarity=text("rarity"))


def _gain(do: str, sheet: Sheet) -> Command:
    named = _input_for("item")
    bearer = officer_named(sheet, text("officer"))
    command = warband_command(do, sheet, item=text(named), count=_count("count"), officer=bearer)
    return command | read_from(item=named)


def _check_stack(sheet: Sheet, holder: str | None, item: str | None) -> None:
    """The option names one stack. The command alone would go on to what others have of the same item."""
    gear = next((man.gear for man in sheet.officers if man.id == holder), sheet.hold)
    stack, count = next((each for each in gear if each.name == item), None), number("count")
    if not stack:
        raise InvalidInput(_("Choose one of these."), path=("stack",))
    name = quoted(shown_name(stack.name))
    if isinstance(count, int) and count > stack.count:
        raise InvalidInput(
            _("Of {item} there are only {n} there.", item=name, n=stack.count), path=("count",)
        )
    if text("how") == "give" and not holder and not text("to"):
        raise MissingField("to", _("Choose who gets {item}.", item=name))
    if text("how") == "give" and text("to") == holder:
        raise InvalidInput(_("{item} is there already. Choose where it is to go.", item=name), path=("to",))


def _part_with(sheet: Sheet) -> Command:
    holder, item = _owned("stack")
    _check_stack(sheet, holder, item)
    rival = warband_chosen("to")
    ways = {
        "give": filled(to_warband=rival.warband) if rival else filled(to=officer_named(sheet, text("to"))),
        "sell": _price(),
        "lose": filled(reason=text("reason")),
    }
    if (how := text("how") or "") not in ways:
        raise InvalidInput(_("This form is incomplete. Check it and send it again."))
    return (
        warband_command(how, sheet, item=item, count=_count("count"), officer=officer_named(sheet, holder))
        | ways[how]
        | read_from(item="stack", officer="stack", to_warband="to")
    )


def _headcount(do: str, sheet: Sheet) -> Command:
    bought = {} if text("sign") == "minus" else _price()
    return warband_command(do, sheet, change=signed("change"), ship=text("ship")) | bought


def _names(name: str) -> list[str]:
    return [each for part in (text(name) or "").split(",") if (each := part.strip())]


def _ship(sheet: Sheet) -> Command:
    model = _input_for("model")
    guns = filled(guns=number("guns"), extra_guns=number("extra_guns"))
    guns |= filled(gun_price=number("gun_price") if number("extra_guns") else None)
    return (
        warband_command("ship", sheet, name=text("name"), model=text(model), starting=ticked("starting"))
        | read_from(model=model)
        | guns
        | filled(modifications=_names("modifications"), built_in=_names("built_in"))
        | _terms()
    )


def _fit(sheet: Sheet) -> Command:
    named, remove = _input_for("modification"), text("sign") == "minus"
    return (
        warband_command("fit", sheet, modification=text(named), ship=text("ship"), remove=remove)
        | read_from(modification=named)
        | _terms()
    )


def _scrap(sheet: Sheet) -> Command:
    return warband_command("scrap", sheet, ship=text("ship"), price=number("price"), reason=text("reason"))


def _prize(sheet: Sheet) -> Command:
    loser, ship = _owned("prize")
    command = warband_command("prize", sheet, from_=loser and club().sheet(loser).warband, ship=ship)
    return command | read_from(from_="prize", ship="prize")


BUILDERS: dict[str, Builder] = {
    "buy": lambda sheet: _gain("buy", sheet) | _terms(),
    "find": lambda sheet: _gain("find", sheet),
    "part": _part_with,
    "sailors": lambda sheet: _headcount("sailors", sheet),
    "guns": lambda sheet: _headcount("guns", sheet),
    "ship": _ship,
    "fit": _fit,
    "scrap": _scrap,
    "prize": _prize,
}
