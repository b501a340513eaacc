"""What the screens between games share: several small forms on one page, and questions answered in place."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Refused, Sheet
from keelbook.web.context import club, is_referee, player, runs, sheets
from keelbook.web.forms import Command, filled, number, posted, refuse, screen, submit, text
from keelbook.web.forms.questions import Asked, answer, asked, faces_rolled
from keelbook.web.forms.submission import form_inputs
from ledger.text.language import _

Number = TypeVar("Number", int, float)
Builder = Callable[[Sheet], Command]
ASKS_FIRST = ("deal", "hang", "dismiss", "scrap", "retire")
"""These part with a man, a ship or a whole warband, so they are recorded only under their preview."""


def recorded(
    sheet: Sheet | None, builders: Mapping[str, Builder], then: str | None = None
) -> ResponseReturnValue | None:
    """Records or previews the posted form, if any. Forms are named `kind` or `kind-id`.

    None means that the page is to be shown. Ask this first: a redirect needs none of the page's figures.
    """
    try:
        return _send(lambda: _read_form(sheet, builders), then) if posted() else None
    except (InvalidInput, Refused) as error:
        refuse(error)
        return None


def between_games_page(template: str, sheet: Sheet, /, **values: Any) -> ResponseReturnValue:
    """`questions` are answered in place. `shared` lets a reader record for a warband not his own."""
    mine = runs(sheet.id) and not sheet.retired
    return screen(template, sheet=sheet, mine=mine, **{"questions": (), "shared": False} | values)


def _read_form(sheet: Sheet | None, builders: Mapping[str, Builder]) -> tuple[Command, list[str]]:
    """The command, and the warbands whose news would make it stale."""
    kind, _dash, which = form_inputs().get("form", "").partition("-")
    if kind == "answer":
        return answer(which), [owed.warband_id for owed in club().owed() if owed.id == which]
    if not sheet or kind not in builders:
        raise InvalidInput(_("This form is incomplete. Check it and send it again."))
    return builders[kind](sheet), [each.id for each in (sheet, warband_chosen("rival")) if each]


def _send(read: Callable[[], tuple[Command, list[str]]], then: str | None) -> ResponseReturnValue | None:
    command, warbands = read()
    faces = partial(faces_rolled, command.get("question"))
    return submit(
        lambda: [read()[0]], warbands=warbands, then=then, faces=faces, ask_first=command["do"] in ASKS_FIRST
    )


def obstacle(command: Command) -> str | None:
    """Why the reader could not record this, so that it is not offered. The referee may waive a rule."""
    error = club().rehearse([command], player=player()).refusal
    waived = isinstance(error, Refused) and error.waivable and is_referee()
    return error.plain if error and not waived else None


def warband_command(do: str, sheet: Sheet, /, **fields: Any) -> Command:
    return {"do": do, "warband": sheet.warband} | filled(**fields)


def rivals_of(sheet: Sheet) -> list[Sheet]:
    return [each for each in sheets() if each.id != sheet.id]


def warband_chosen(name: str) -> Sheet | None:
    chosen = text(name)
    return next((each for each in sheets() if each.id == chosen), None) if chosen else None


def officer_named(sheet: Sheet, officer: str | None) -> str | None:
    """His name, for people who read the command. The id stays where a namesake may have taken his place."""
    return next((man.name for man in sheet.officers if man.id == officer and man.serving), officer)


def signed(name: str) -> int | str | None:
    amount = number(name)
    return with_sign(amount, name) if isinstance(amount, int) else amount


def with_sign(amount: Number, name: str) -> Number:
    """The number in the input `name`, signed by the chips, since a phone's numeric keys have no minus."""
    if amount < 0 and text("sign") == "plus":
        raise InvalidInput(_("The minus contradicts the choice above. Type the number alone."), path=(name,))
    return -abs(amount) if text("sign") == "minus" else amount


def serving(sheet: Sheet) -> list[tuple[str, str]]:
    return [(man.id, man.name) for man in sheet.officers if man.serving]


def owed_for(sheet: Sheet, *procedures: str) -> list[Asked]:
    return asked(owed for owed in sheet.owed if owed.procedure in procedures)
