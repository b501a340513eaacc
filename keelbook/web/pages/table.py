"""Before and during a game: the briefing, the scenario, opening a battle, and a rapier's Luck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from exports.terminal.battles import RAPIERS
from keelbook import Briefing, InvalidInput, Sheet
from keelbook.web.context import club, sheets
from keelbook.web.forms import (
    Command,
    dice,
    filled,
    form_inputs,
    number,
    posted,
    read_from,
    refuse,
    screen,
    submit,
    text,
)
from keelbook.web.forms.table import club_reading, open_battles
from ledger.model.dice import Purpose
from ledger.model.rulings import Ruling
from ledger.model.supplies import DIE_FOR
from ledger.model.vocabulary import Terrain
from ledger.text.language import _
from projections.battle.aftermath import possible_stakes
from projections.battle.briefing import SideBriefing
from projections.warband.readiness import DECIDE_WHO_CAN_FIGHT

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
        unrolled=_unrolled,
        luck_per_melee=club_reading(Ruling.RAPIER_LUCK) == "per-melee",
        busy=[battle for battle in open_battles() if set(battle.warbands) & set(picked)],
        waiting=[owed for side in sides for owed in side.owed if owed.procedure in DECIDE_WHO_CAN_FIGHT],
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
        rapier_sides=Purpose.RAPIER.sides,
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
    return _numbered(due)


def _unrolled(side: SideBriefing, terrain: Terrain | None) -> dict[str, tuple[Purpose, str]]:
    """The supplies that a side of an open battle has yet to roll. With no terrain given, it may be land."""
    rolled = Counter((DIE_FOR[line.kind], line.officer) for line in side.supplies)
    return _numbered((Counter(side.supply_dice(terrain or Terrain.LAND)) - rolled).elements())


def _numbered(due: Iterable[tuple[Purpose, str]]) -> dict[str, tuple[Purpose, str]]:
    return {f"{die.value}.{n}": (die, officer) for n, (die, officer) in enumerate(due)}


def _record(sides: Sequence[Sheet], terrain: Terrain, coming: Briefing | None) -> Response | None:
    ids, names = [side.id for side in sides], [side.warband for side in sides]
    try:
        if posted("scenario"):
            here = url_for(".table", side=ids, terrain=terrain.value)
            return submit([_scenario(names, _seasoned(sides, coming))], warbands=ids, then=here)
        if posted("start"):
            return submit([_start(names, terrain, _supplies(coming))], warbands=ids)
        if form_inputs().get("form", "").startswith("muster-"):
            return submit([_muster()], warbands=_side())
    except InvalidInput as error:
        refuse(error)
        return None
    if form_inputs().get("form", "").startswith("melee-"):
        fresh = filled(do="rapier", warband=text("warband"), officer=text("officer"), new_melee=True)
        return submit([fresh | dice(rapier="rapier")], warbands=_side())
    spend = filled(warband=text("warband"), officer=text("officer"), on=text("action"), spend=number("spend"))
    return submit([{"do": "rapier", **spend}], warbands=_side())


def _side() -> list[str]:
    return [side for battle in open_battles() for side in battle.warbands if side == text("side")]


def _muster() -> Command:
    inputs = [name for name in form_inputs() if name.partition(".")[0] in DIE_FOR.values()]
    return filled(do="muster", warband=text("warband")) | _dice_in_order(inputs)


def _scenario(names: list[str], seasoned: Mapping[str, str]) -> Command:
    demands = {side: name for side, name in seasoned.items() if text(f"reroll.{side}")}
    for side in seasoned.keys() - demands.keys():
        if text(f"scenario.{side}") not in (None, "roll"):
            raise InvalidInput(
                _("This die counts only if the reroll is demanded."), path=(f"scenario.{side}",)
            )
    inputs = ["scenario.first", *(f"scenario.{side}" for side in demands)]
    return filled(do="scenario", warbands=names, reroll=list(demands.values())) | _dice_in_order(inputs)


def _start(names: list[str], terrain: Terrain, supplies: Iterable[str]) -> Command:
    if text("gallows") and not text("stake"):
        raise InvalidInput(_("Choose the captive who is at the gallows."), path=("stake",))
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
                _("Dice of one kind go in order. Give the earlier one too, or have both rolled."),
                path=(name,),
            )
        earlier.append(name)
    named = {purpose: f"{purpose}." for purpose in by_purpose}
    return dice(**by_purpose) | read_from(prisoner="stake", condemned="stake", **named)
