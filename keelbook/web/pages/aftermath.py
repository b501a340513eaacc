"""The post-battle page: a whole battle and its aftermath in one form."""

from collections.abc import Sequence
from datetime import date
from itertools import count

from attrs import evolve
from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import EarlierPlace, InvalidInput, Refused, Sheet, Stale
from keelbook.web.context import checkpoint, chronicle, club, sheets
from keelbook.web.forms import held_by, posted, refuse, screen, text, ticked
from keelbook.web.late_entries import AT_THE_END, record
from keelbook.web.slip import left_out, slip_commands, slip_faces
from ledger.model.vocabulary import Characteristic, Outcome, Terrain
from ledger.text.language import _
from ledger.text.spelling import fold, read_day
from projections.battle.aftermath import aftermath_dice, possible_stakes, twin_battle
from projections.battle.lineup import Lineup
from projections.chronicle.turns import BattleSummary

page = Blueprint("aftermath", __name__)


@page.route("/aftermath", methods=["GET", "POST"])
def aftermath() -> ResponseReturnValue:
    battles = chronicle().battles
    unfinished = [each for each in battles if not each.ended]
    wanted = request.args.get("battle")
    battle = next((each for each in unfinished if each.id == wanted), None)
    if not battle:
        g.earlier = _played_earlier()
    briefing = club().briefing(battle=battle.id if battle else None)
    if not battle and g.earlier and _held("place") != AT_THE_END:
        lineup = club().lineup(g.earlier.as_of)
    else:
        today = [club().sheet(side) for side in battle.side_ids] if battle else sheets()
        fighting = {side.warband: side.fighting for side in briefing.sides}
        lineup = Lineup(tuple(today), fighting, club().book().figures)
    bands, book = lineup.sheets, lineup.book
    absent = left_out(sheets(retired=True), bands) if posted() and not battle else []
    suggested, unknown = _free_name(battles), bool(wanted and not battle)
    if posted() and unknown:
        g.twin = next((each for each in battles if each.id == wanted), None)
        over = g.twin and _("The result of {name} is already recorded.", name=g.twin.name)
        refuse(Refused(over or _("That battle is not open. This page records a new one.")))
    elif posted() and text("action") != "day":
        if absent:
            refuse(
                Refused(
                    _("The rosters are not those that you filled in. Check the form, then send it again.")
                )
            )
        elif done := _record(battle, bands, suggested):
            return done
    return screen(
        "aftermath.html",
        battle=battle,
        unknown=unknown and not posted(),
        unfinished=unfinished,
        bands=bands,
        absent=absent,
        on_table=lineup.fighting,
        captives=possible_stakes(bands),
        suggested=suggested,
        today=date.today(),
        scenarios=[name for key, name in book.items() if key.startswith("scenarios.")],
        rolled=[([band.warband for band in bands if band.id in ids], name) for ids, name in briefing.rolled],
        dice={band.id: aftermath_dice(band, book) for band in bands},
        Terrain=Terrain,
        Outcome=Outcome,
        Characteristic=Characteristic,
    )


def _held(name: str) -> str:
    held = held_by("aftermath")
    return held.get(name, "") if held else ""


def _played_earlier() -> EarlierPlace | None:
    try:
        held, day = held_by("aftermath"), read_day(_held("day"))
    except InvalidInput:  # Recording the slip will say what is wrong with the day.
        return None
    if not (held and day):
        return None
    # Until both sides are known, or once a place is offered, anybody's later battle counts.
    sides = held.getlist("side")
    return club().played_earlier(day, sides if len(sides) > 1 and not _held("place") else None)


def _record(
    battle: BattleSummary | None, bands: Sequence[Sheet], suggested: str
) -> ResponseReturnValue | None:
    sides = [band for band in bands if battle or band.id in request.form.getlist("side")]
    # Another table may have taken the suggestion that this form was shown.
    own_name = text("name") if text("name") != text("suggested") else None
    name = battle.name if battle else own_name or suggested
    return record(
        lambda: slip_commands(sides, name, is_open=bool(battle)),
        faces=lambda rolled: slip_faces(sides, rolled),
        warbands=[side.id for side in sides],
        then=lambda: _next_page(name, sides),
        check=None if battle or ticked("rematch") else lambda: _check_no_twin(sides),
    )


def _check_no_twin(sides: Sequence[Sheet]) -> None:
    """The opponent may have typed the same battle, even since this request began."""
    season = chronicle() if club().checkpoint() == checkpoint() else club().chronicle()
    day = read_day(text("day") or "") or date.today()
    if g.earlier and text("place") != AT_THE_END:
        season = evolve(season, turn=g.earlier.turn)
    if twin := twin_battle(season, day, [side.id for side in sides]):
        g.twin = twin
        raise Stale(_("These warbands already have a battle on that day: {name}.", name=twin.name))


def _next_page(name: str, sides: Sequence[Sheet]) -> str:
    if {owed.warband for owed in club().owed()} & {side.warband for side in sides}:
        return url_for("owed.owed")
    battle = next((each for each in club().chronicle().battles if fold(each.name) == fold(name)), None)
    return url_for("front.battle_page", battle=battle.id) if battle else url_for("front.campaign")


def _free_name(battles: Sequence[BattleSummary]) -> str:
    taken = {fold(battle.name) for battle in battles}
    return next(name for n in count(len(battles) + 1) if fold(name := _("Battle {n}", n=n)) not in taken)
