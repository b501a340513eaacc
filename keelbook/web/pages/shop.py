"""Items, sailors and ships. A rarity die is never offered: where one is needed, it comes as a question."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from commands.engine.fields import RARITIES
from keelbook import Book, InvalidInput, Sheet
from keelbook.web.context import club, is_referee, player
from keelbook.web.forms import Command, filled, number, read_from, text, ticked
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
from ledger.model.holdings import HeavyWork, Rapier, shown_name
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.book.price_list import spellings
from projections.warband.ranks import rapier_price

page = Blueprint("shop", __name__)


@page.route("/w/<warband>/shop", methods=["GET", "POST"])
def shop(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    return recorded(sheet, BUILDERS) or _shown(sheet, club().book())


def _shown(sheet: Sheet, book: Book) -> ResponseReturnValue:
    rivals, at_hand = rivals_of(sheet), [man for man in sheet.officers if man.serving and not man.captor]
    holders = [("", _("Hold"), sheet.hold), *((man.id, man.name, man.gear) for man in at_hand)]
    fitted = [name for ship in sheet.ships for name in ship.modifications]
    on_offer, names = club().ships_on_offer(sheet.id, player()), {each.id: each.warband for each in rivals}
    return between_games_page(
        "shop.html",
        sheet,
        questions=owed_for(sheet, "shopping", "ship-order", "fitting"),
        wares=_wares(book, [sheet, *rivals]),
        models=_listed(book, "ships"),
        modifications=dict.fromkeys(map(shown_name, [*fitted, *_listed(book, "modifications"), *HeavyWork])),
        rarities=[(each, _("Common") if each == "common" else each) for each in RARITIES],
        officers=[(man.id, man.name) for man in at_hand],
        rivals=[(rival.id, _("To another warband: {name}", name=rival.warband)) for rival in rivals],
        stock=[(f"{key}/{stack.name}", f"{name}: {stack}") for key, name, gear in holders for stack in gear],
        ships=[(ship.name, ship.name) for ship in sheet.ships],
        prizes=[(f"{key}/{ship}", f"{ship} ({names[key]})") for key, ship in on_offer.prizes if key in names],
        may_start=on_offer.starting or (is_referee() and not sheet.ships),
    )


def _listed(book: Book, section: str) -> list[str]:
    topics = [topic for each in book.sections if each.id == section for topic in each.topics]
    return sorted({figure.path[1] for topic in topics for figure in topic.figures}, key=fold)


def _wares(book: Book, sheets: list[Sheet]) -> list[tuple[str, str]]:
    owned = spellings(sheets, book.spellings)
    prices = {
        owned.get(name, name.capitalize()): book.figures.get(f"items.{name}.price")
        for name in map(fold, _listed(book, "items"))
        if not Rapier.named(name)
    }
    listed = [(name, name if price is None else f"{name} · {price}") for name, price in prices.items()]
    return [(each.label, f"{each.label} · {rapier_price(book.figures, each)}") for each in Rapier] + listed


def _owned(name: str) -> tuple[str | None, str | None]:
    """Reads an option that joins an owner's id and the name of his thing."""
    owner, _slash, thing = (text(name) or "").partition("/")
    return owner or None, thing or None


def _price() -> Command:
    return filled(price=number("price"), remember=ticked("remember"))


def _terms() -> Command:
    return _price() | filled(rarity=text("rarity"))


def _gain(do: str, sheet: Sheet) -> Command:
    named = "other_item" if text("other_item") else "item"
    bearer = officer_named(sheet, text("officer"))
    command = warband_command(do, sheet, item=text(named), count=number("count"), officer=bearer)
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
        warband_command(how, sheet, item=item, count=number("count"), officer=officer_named(sheet, holder))
        | ways[how]
        | read_from(item="stack", officer="stack", to_warband="to")
    )


def _headcount(do: str, sheet: Sheet) -> Command:
    bought = {} if text("sign") == "minus" else _price()
    return warband_command(do, sheet, change=signed("change"), ship=text("ship")) | bought


def _names(name: str) -> list[str]:
    return [each for part in (text(name) or "").split(",") if (each := part.strip())]


def _ship(sheet: Sheet) -> Command:
    guns = filled(guns=number("guns"), extra_guns=number("extra_guns"))
    guns |= filled(gun_price=number("gun_price") if number("extra_guns") else None)
    return (
        warband_command("ship", sheet, name=text("name"), model=text("model"), starting=ticked("starting"))
        | guns
        | filled(modifications=_names("modifications"), built_in=_names("built_in"))
        | _terms()
    )


def _fit(sheet: Sheet) -> Command:
    remove = text("sign") == "minus"
    return (
        warband_command("fit", sheet, modification=text("modification"), ship=text("ship"), remove=remove)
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
