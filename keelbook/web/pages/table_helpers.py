"""The helpers for the middle of a game: wind, grenades, soldiers and fighting."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook.typed import whole_number
from keelbook.web.forms import Command, filled, read_from
from keelbook.web.forms.table import count, helper_inputs, helper_page, thrown, word
from ledger.model.tabletop import Arm, Compass, Range, RapierPenalty, Way
from ledger.text.language import _

page = Blueprint("table_helpers", __name__, url_prefix="/table")
ROWS = range(1, 5)
INCHES = [f"{half / 2:g}" for half in range(24)] + [str(whole) for whole in range(12, 49)]


@page.route("/wind", methods=["GET", "POST"])
def wind() -> ResponseReturnValue:
    return helper_page("table_wind.html", {"wind": _wind}, compass=list(Compass))


@page.route("/grenade", methods=["GET", "POST"])
def grenade() -> ResponseReturnValue:
    return helper_page("table_grenade.html", {"grenade": _grenade}, ranges=Range, rows=ROWS)


@page.route("/soldiers", methods=["GET", "POST"])
def soldiers() -> ResponseReturnValue:
    builders = {"soldiers": _soldiers, "orders": _orders}
    return helper_page(
        "table_soldiers.html", builders, ranges=Range, arms=Arm, ways=Way, rows=ROWS, inches=INCHES
    )


@page.route("/fight", methods=["GET", "POST"])
def fight() -> ResponseReturnValue:
    builders = {"melee": _melee, "save": _ticks, "repair": lambda: _ticks("carpenter", "boatswain")}
    return helper_page("table_fight.html", builders, penalties=RapierPenalty)


def _ticks(*names: str) -> Command:
    return {name: True for name in names if word(name)}


def _wind() -> Command:
    """The button that was tapped is the first die, so that a check takes one tap."""
    dice, turn = thrown(), count("turn")
    if (face := count("action")) not in (None, "roll"):
        dice["opening" if turn is None else "check"] = [face or 0]
    if dice.get("wind"):
        dice["wind"] += map(whole_number, (word("more") or "").split())
    inputs = helper_inputs(direction="direction", wind="more" if word("more") else "die.wind")
    return inputs | filled(direction=word("direction"), strength=count("strength"), turn=turn, dice=dice)


def _measured(kind: str, name: str) -> dict[int, Command]:
    """The rows of that kind in which a distance was chosen. `name` has a place for the row's number."""
    distances = {row: word(f"{kind}.{row}") for row in ROWS}
    return {
        row: {"name": name.format(n=row), "distance": far} | _row_inputs(kind, row)
        for row, far in distances.items()
        if far
    }


def _row_inputs(kind: str, row: int) -> Command:
    names = {
        "_": kind,
        "distance": kind,
        "range": "range",
        "cover": "cover",
        "objective": "objective",
        "ways": "way",
    }
    return read_from(**{field: f"{name}.{row}" for field, name in names.items()})


def _grenade() -> Command:
    near = [
        fighter | filled(target=bool(word(f"declared.{row}")))
        for row, fighter in _measured("near", _("Fighter {n}", n="{n}")).items()
    ]
    return filled(range=word("range"), near=near)


def _soldiers() -> Command:
    return filled(players=count("players"), number=count("number"), odd=word("odd"))


def _orders() -> Command:
    targets = [
        target
        | filled(range=word(f"range.{row}"), cover=count(f"cover.{row}"))
        | {state: True for state in ("prone", "engaged") if word(f"{state}.{row}")}
        for row, target in _measured("target", _("Target {n}", n="{n}")).items()
    ]
    intruders = [
        intruder | filled(objective=word(f"objective.{row}"), ways=word(f"way.{row}"))
        for row, intruder in _measured("intruder", _("Intruder {n}", n="{n}")).items()
    ]
    return filled(loaded=count("loaded"), unloaded=count("unloaded"), targets=targets, intruders=intruders)


def _melee() -> Command:
    totals = [whole_number(total) for name in ("first", "second") if (total := word(name))]
    contact = {name: count(name) for name in ("against", "enemies", "sides")}
    skills = _ticks("fencer", "sweeping_blow", "desperate", "enemy_desperate")
    return filled(totals=totals, rapier=word("rapier"), **contact) | skills | helper_inputs(totals="first")
