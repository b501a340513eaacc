"""The shop's forms as commands. A rarity die that is needed comes afterwards, as a question."""

from keelbook import InvalidInput, KeelbookError, MissingField, Sheet
from keelbook.web.context import club
from keelbook.web.forms import (
    Command,
    filled,
    form_inputs,
    number,
    read_from,
    text,
    ticked,
)
from keelbook.web.forms.between_games import (
    Builder,
    officer_named,
    signed,
    warband_chosen,
    warband_command,
)
from ledger.model.holdings import shown_name
from ledger.text.language import _
from ledger.text.spelling import quoted


def name_what_the_book_lacks(error: KeelbookError) -> None:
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
