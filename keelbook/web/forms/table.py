"""A table helper's form. Sent by GET it records nothing; sent by POST it goes into an open battle."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from flask import redirect, request, session
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from keelbook import InvalidInput, Refused, TableResult
from keelbook.typed import whole_number
from keelbook.web.addresses import this_page
from keelbook.web.context import club, runs
from keelbook.web.forms import Command, filled, posted, read_from, refuse, screen, submit
from keelbook.web.forms.commands import bare
from keelbook.web.forms.submission import form_inputs
from ledger.model.dice import Purpose, Thrower
from ledger.model.rulings import Ruling
from ledger.text.language import _
from projections.battle.briefing import OpenBattle

DIE = "die."
WIND_LASTS_SECONDS = 8 * 60 * 60
Builders = Mapping[str, Callable[[], Command]]


def sent() -> MultiDict[str, str]:
    return form_inputs() if posted() else request.args


def word(name: str) -> str | None:
    return sent().get(name, "").strip() or None


def count(name: str) -> int | str | None:
    return (typed := word(name)) and whole_number(typed)


def thrown() -> dict[str, list[int | str]]:
    """The faces in the inputs `die.<purpose>`. The helper rolls whatever is missing."""
    faces = {
        name.removeprefix(DIE): " ".join(values).replace(",", " ").split()
        for name, values in sent().lists()
        if name.startswith(DIE)
    }
    return filled(**{die: [whole_number(f) for f in given if f != "roll"] for die, given in faces.items()})


def open_battles() -> tuple[OpenBattle, ...]:
    return club().open_battles()


def chosen_battle() -> OpenBattle | None:
    if not (wanted := request.args.get("battle")):
        return None
    for battle in open_battles():
        if battle.id == wanted:
            return battle
    raise InvalidInput(_("That battle is not open."))


def records_in(battle: OpenBattle | None) -> bool:
    return battle is not None and any(map(runs, battle.warbands))


def club_reading(ruling: Ruling) -> str:
    return next(each.reading for each in club().rules().rulings if each.id is ruling)


def helper_page(template: str, builders: Builders, **values: Any) -> ResponseReturnValue:
    """`builders` make the fields of each helper on the page from what its form sent."""
    battle, verb = chosen_battle(), word("form") or ""
    command = (
        {"do": verb, **helper_inputs(), **filled(dice=thrown()), **builders[verb]()}
        if verb in builders
        else None
    )
    result = None
    if posted():
        if not (battle and command):
            raise InvalidInput(_("That battle is not open.") if command else _("There is nothing to record."))
        here = this_page({"battle": battle.id})
        watched = None if _overtaken(command, battle) else battle.warbands
        if done := submit(lambda: [command | {"battle": battle.name}], warbands=watched, then=here):
            return done
    elif command:
        try:
            result = club().at_table(bare(command))
        except (InvalidInput, Refused) as error:
            refuse(error, [command])
        if result and any(die.source is Thrower.APP for die in result.dice):
            return redirect(_address_of(result), 303)
    if result and result.do == "wind" and not battle:
        session["wind"] = {"at": time.time(), "wind": result.result["wind"]}
    shown = {"battle": battle, "battles": open_battles(), "recording": records_in(battle)}
    return screen(template, result=result, kept_wind=_kept_wind(), **shown, **values)


def helper_inputs(**renamed: str) -> Command:
    """As `read_from`, for a form whose dice are the inputs `die.<purpose>`."""
    return read_from(**{die.value: DIE + die.value for die in Purpose} | renamed)


def _kept_wind() -> dict[str, Any] | None:
    """Without a battle nothing is recorded, so the phone's own cookie holds the wind for the evening."""
    kept = session.get("wind")
    return kept["wind"] if kept and time.time() - kept["at"] < WIND_LASTS_SECONDS else None


def _overtaken(command: Command, battle: OpenBattle) -> bool:
    """Whether another phone has rolled this wind. Such an entry is no warband's news."""
    return (
        command["do"] == "wind" and battle.wind is not None and command.get("turn") != battle.wind.next_check
    )


def _address_of(result: TableResult) -> str:
    """It holds every face, so that a reload shows the same result."""
    kept = [
        pair for pair in request.args.items(multi=True) if not pair[0].startswith((DIE, "action", "more"))
    ]
    faces = [(DIE + die.purpose.value, str(die.face)) for die in result.dice]
    return this_page(kept + faces)
