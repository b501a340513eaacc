"""A table helper's form. Sent by GET it records nothing; sent by POST it goes into an open battle."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from keelbook import InvalidInput, Refused, TableResult
from keelbook.typed import whole_number
from keelbook.web.addresses import this_page
from keelbook.web.context import club, remembered, runs
from keelbook.web.forms import Command, filled, posted, screen
from keelbook.web.late_entries import record
from ledger.model.dice import Thrower
from ledger.text.language import _
from projections.battle.briefing import OpenBattle

DIE = "die."
Builders = Mapping[str, Callable[[], Command]]


def sent() -> MultiDict[str, str]:
    return request.form if posted() else request.args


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
    return remembered("open battles", lambda: club().briefing().under_way)


def chosen_battle() -> OpenBattle | None:
    if not (wanted := request.args.get("battle")):
        return None
    for battle in open_battles():
        if battle.id == wanted:
            return battle
    raise InvalidInput(_("That battle is not open."))


def records_in(battle: OpenBattle | None) -> bool:
    return battle is not None and any(map(runs, battle.warbands))


def helper_page(template: str, builders: Builders, **values: Any) -> ResponseReturnValue:
    """`builders` make the fields of each helper on the page from what its form sent."""
    battle, verb = chosen_battle(), word("form") or ""
    command = {"do": verb, **filled(dice=thrown()), **builders[verb]()} if verb in builders else None
    result, mistake = None, None
    if posted():
        if not (battle and command):
            raise InvalidInput(_("That battle is not open.") if command else _("There is nothing to record."))
        here = this_page({"battle": battle.id})
        watched = None if _overtaken(command, battle) else battle.warbands
        if done := record(lambda: [command | {"battle": battle.name}], warbands=watched, then=here):
            return done
    elif command:
        try:
            result = club().at_table(command)
        except (InvalidInput, Refused) as error:
            mistake = error.plain
        if result and any(die.source is Thrower.APP for die in result.dice):
            return redirect(_address_of(result), 303)
    shown = {"battle": battle, "battles": open_battles(), "recording": records_in(battle)}
    html, status = screen(template, result=result, mistake=mistake, **shown, **values)
    return html, 422 if mistake else status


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
