"""Before and during a game: the briefing, the scenario, opening a battle, and a rapier's Luck."""

from collections.abc import Iterable, Mapping, Sequence

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from exports.terminal.briefing import RAPIERS
from keelbook import Briefing, InvalidInput, Sheet
from keelbook.web.context import club, sheets
from keelbook.web.forms import Command, dice, filled, number, posted, refuse, screen, submit, text
from keelbook.web.table_forms import open_battles
from ledger.model.dice import Purpose
from ledger.model.vocabulary import Terrain
from ledger.text.language import _
from projections.battle.aftermath import possible_stakes

page = Blueprint("table", __name__)


@page.route("/table", methods=["GET", "POST"])
def table() -> ResponseReturnValue:
    picked = request.args.getlist("side")
    sides = [sheet for sheet in sheets() if sheet.id in picked]
    terrain = Terrain.read(request.args.get("terrain") or Terrain.LAND)
    coming = club().briefing([side.warband for side in sides], terrain=terrain) if sides else None
    if posted() and (done := _record(sides, terrain, coming)):
        return done
    return screen(
        "table.html",
        battles=[(battle, club().briefing(battle=battle.id)) for battle in open_battles()],
        warbands=[(sheet.id, sheet.warband) for sheet in sheets()],
        picked=[side.id for side in sides],
        terrain=terrain,
        terrains=Terrain,
        coming=coming,
        rolled=next((name for ids, name in coming.rolled if set(ids) == set(picked)), "") if coming else "",
        seasoned=_seasoned(sides, coming),
        supplies=_supplies(coming),
        captives=[(held.officer.id, held.officer.name) for held in possible_stakes(sides)],
        rapiers=RAPIERS,
    )


def _seasoned(sides: Sequence[Sheet], coming: Briefing | None) -> dict[str, str]:
    return {
        sheet.id: sheet.warband
        for sheet, side in zip(sides, coming.sides if coming else (), strict=True)
        if side.may_reroll_scenario
    }


def _supplies(coming: Briefing | None) -> dict[str, tuple[Purpose, str]]:
    """Each die and its thrower by the name of its input, in the order in which the faces are handed out."""
    due = [die for side in coming.sides for die in side.supply_dice(coming.terrain)] if coming else []
    return {f"{die.value}.{n}": (die, officer) for n, (die, officer) in enumerate(due)}


def _record(sides: Sequence[Sheet], terrain: Terrain, coming: Briefing | None) -> Response | None:
    ids, names = [side.id for side in sides], [side.warband for side in sides]
    try:
        if posted("scenario"):
            here = url_for(".table", side=ids, terrain=terrain.value)
            return submit([_scenario(names, _seasoned(sides, coming))], warbands=ids, then=here)
        if posted("start"):
            return submit([_start(names, terrain, _supplies(coming))], warbands=ids)
    except InvalidInput as error:
        refuse(error)
        return None
    spend = filled(warband=text("warband"), officer=text("officer"), on=text("action"), spend=number("spend"))
    return submit(
        [{"do": "rapier", **spend}],
        warbands=[w for b in open_battles() for w in b.warbands if w == text("side")],
    )


def _scenario(names: list[str], seasoned: Mapping[str, str]) -> Command:
    demands = {side: name for side, name in seasoned.items() if text(f"reroll.{side}")}
    inputs = ["scenario.first", *(f"scenario.{side}" for side in demands)]
    return filled(do="scenario", warbands=names, reroll=list(demands.values())) | _dice_in_order(inputs)


def _start(names: list[str], terrain: Terrain, supplies: Iterable[str]) -> Command:
    stake = {"condemned" if text("gallows") else "prisoner": text("stake")}
    setting = filled(name=text("name"), scenario=text("scenario"), terrain=terrain.value, **stake)
    return {"do": "battle", "warbands": names, "open": True} | setting | _dice_in_order(list(supplies))


def _dice_in_order(inputs: Sequence[str]) -> Command:
    """Faces are handed out before any die is rolled, so one that follows a roll would go to the wrong man."""
    by_purpose: dict[str, list[str]] = {}
    for name in inputs:
        earlier = by_purpose.setdefault(name.partition(".")[0], [])
        if text(name) != "roll" and "roll" in map(text, earlier):
            raise InvalidInput(
                _("Dice of one kind go in order. Give the earlier one too, or have both rolled.")
            )
        earlier.append(name)
    return dice(**by_purpose)
