"""The post-battle page: a whole battle and its aftermath in one form."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import chain, count

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from commands.advice.doubts import placed_at
from commands.engine.names import NameTaken
from keelbook import EarlierPlace, InvalidInput, Refused, Sheet, Stale
from keelbook.web.addresses import this_page
from keelbook.web.context import club, is_referee, overview, own_warband, runs, sheets
from keelbook.web.forms import Command, chosen_place, held_by, posted, refuse, screen, submit, text, ticked
from keelbook.web.forms.repeats import recorded_by
from keelbook.web.forms.showing import drafted, inputs_sent
from keelbook.web.slip.reading import left_out, slip_commands, slip_faces
from keelbook.web.slip.showing import (
    next_page,
    sent_unseen,
    sides_ticked,
    slip_of,
    slips_to_show,
    treats_afar,
)
from keelbook.web.slip.unusable_inputs import UNTOUCHED, idle_dice, idle_on_the_slip, refused_as_idle
from keelbook.web.to_do import awaited_halves
from ledger.model.vocabulary import Characteristic, Outcome, Terrain
from ledger.text.language import _
from ledger.text.spelling import fold, quoted, read_day
from projections.battle.lineup import Lineup, fit_officers
from projections.chronicle.turns import BattleSummary
from projections.replay.points import THE_END

MOST_OFFERED = 3
ONLY_SHOWING = ("day", "sides")
"""The actions of the buttons that draw the form anew."""
page = Blueprint("aftermath", __name__)
# For injury_inputs.html, which other pages import too.
page.record_once(
    lambda state: state.app.jinja_env.globals.update(Outcome=Outcome, Characteristic=Characteristic)
)


@page.route("/aftermath", methods=["GET", "POST"])
def aftermath() -> ResponseReturnValue:
    battles, wanted = overview().battles, request.args.get("battle")
    unfinished = [each for each in battles if not each.ended]
    mine = [each for each in unfinished if any(map(runs, each.side_ids))]
    if len(mine) == 1 and not request.args and not posted():
        return redirect(url_for(".aftermath", battle=mine[0].id))
    battle = next((each for each in unfinished if each.id == wanted), None)
    if not battle:
        g.earlier = _played_earlier()
    if posted() and wanted and not battle:
        g.twin = next((each for each in battles if each.id == wanted), None)
        over = g.twin and _("The result of {name} is already recorded.", name=g.twin.name)
        refuse(Refused(over or _("That battle is not open. This page records a new one.")))
    elif posted() and not battle and not _as_of():
        battle = _started_already(mine)
    lineup, suggested = _lineup(battle), _free_name(battles)
    bands, sent = lineup.sheets, posted() and text("action") not in ONLY_SHOWING
    if sent and not battle and "problem" not in g:
        _check_sides(bands)
    absent = left_out(sheets(retired=True), bands) if posted() and not battle else []
    if sent and "problem" not in g:
        if absent:
            refuse(
                Refused(
                    _("The rosters are not those that you filled in. Check the form, then send it again.")
                )
            )
        elif done := _record(battle, bands, suggested):
            return done
    if g.get("twin"):
        return screen("aftermath_twin.html", twin=g.twin, slip=inputs_sent())
    sides = [band.id for band in bands] if battle else sides_ticked(bands)
    return screen(
        "aftermath.html",
        battle=battle,
        may_record=any(map(runs, battle.side_ids)) if battle else is_referee() or bool(own_warband()),
        unknown=wanted and not battle and not posted(),
        unfinished=mine,
        awaited=awaited_halves()[-MOST_OFFERED:],
        absent=absent,
        is_late=bool(_as_of()),
        suggested=suggested,
        today=date.today(),
        scenarios=[name for key, name in lineup.book.items() if key.startswith("scenarios.")],
        rolled=[
            ([band.warband for band in bands if band.id in ids], name)
            for ids, name in club().rolled_scenarios()
        ],
        Terrain=Terrain,
        account=None,
        playing=bands,
        sides_ticked=sides,
        slips_address=_slips_address(),
        untouched=UNTOUCHED,
        **slip_of(lineup, slips_to_show(bands, sides)),
    )


def _slips_address() -> str:
    """Of this form, blank and with the same rosters. `slips.js` adds the rows that it wants."""
    place, sides = _place(), [("side", each) for each in sides_ticked(sheets())]
    return this_page(
        drafted("aftermath", [("day", _held("day")), ("place", place.as_of), *sides] if place else [])
    )


def _check_sides(bands: Sequence[Sheet]) -> None:
    if unseen := sent_unseen(bands):
        names = ", ".join(band.warband for band in unseen)
        said = _("The form now has a part for {names}. Check it, then send it again.", names=names)
        refuse(Refused(said), at="side")
        return
    try:  # Before the slip is held against today's rosters, which the opponent's half has changed.
        _check_no_twin()
        _check_place()
    except (Stale, Refused) as error:
        refuse(error)


def _started_already(unfinished: Sequence[BattleSummary]) -> BattleSummary | None:
    """A slip for the very sides of an open battle comes back as its result, with all that was typed."""
    sides = set(request.form.getlist("side"))
    battle = next((each for each in unfinished if set(each.side_ids) == sides), None)
    if not battle or ticked("rematch"):
        return None
    said = _(
        "These warbands have already started {name}, so this form now holds its result. The name, day, "
        "setting and who took part stay as they were at its start. Check the form, then send it again.",
        name=battle.name,
    )
    refuse(Stale(said))
    return battle


def _lineup(battle: BattleSummary | None) -> Lineup:
    if battle:
        fighting = {side.warband: side.fighting for side in club().briefing(battle=battle.id).sides}
        return Lineup(tuple(map(club().sheet, battle.side_ids)), fighting, club().book().figures)
    if as_of := _as_of():
        return club().lineup(as_of)
    return Lineup(tuple(sheets()), fit_officers(sheets()), club().book().figures)


def _place() -> EarlierPlace | None:
    """The one that is chosen, or else the likeliest. None if the game can only go at the end."""
    earlier: EarlierPlace | None = g.get("earlier")
    return earlier and (earlier.chosen(_held("place")) or earlier)


def _as_of() -> str | None:
    return place.as_of if (place := _place()) and place.as_of != THE_END else None


def _held(name: str) -> str:
    held = held_by("aftermath")
    return held.get(name, "") if held else ""


def _played_earlier() -> EarlierPlace | None:
    try:
        day = read_day(_held("day")) or date.today()
    except InvalidInput:  # Recording the slip will say what is wrong with the day.
        return None
    sides, chosen = sides_ticked(sheets()), _held("place")
    theirs = club().played_earlier(day, sides) if len(sides) > 1 or ticked("solo") else None
    if len(sides) > 1 and (not chosen or (theirs and theirs.chosen(chosen))):
        return theirs
    # Until both sides are known anybody's later battle counts, and a place that was offered for it stays.
    anybodys = club().played_earlier(day)
    return anybodys if not theirs or (anybodys and anybodys.chosen(chosen)) else theirs


def _check_place() -> None:
    if g.earlier:
        chosen_place(g.earlier)
    elif text("place") not in (None, THE_END):
        raise Refused(_("With this day and these sides it goes after everything else. Send it again."))


def _record(
    battle: BattleSummary | None, bands: Sequence[Sheet], suggested: str
) -> ResponseReturnValue | None:
    sides = [band for band in bands if battle or band.id in request.form.getlist("side")]
    # Another table may have taken the suggestion that this form was shown.
    own_name = text("name") if text("name") != text("suggested") else None
    name = battle.name if battle else own_name or suggested

    def build() -> list[Command]:
        commands = slip_commands(sides, name, is_open=bool(battle))
        return placed_at(commands, place.as_of) if (place := _place()) else commands

    if not sides or (len(sides) < 2 and not (battle or ticked("solo"))):
        said = _("A battle needs two to six different warbands.")
        refuse(InvalidInput(f"{said} {_('For one warband, tick the solo game.')}"), at="side")
        return None
    idle = idle_on_the_slip(bands, sides, treats_afar=treats_afar())
    if refused_as_idle(chain(idle, idle_dice(build(), _as_of()))):
        return None
    done = submit(
        build,
        faces=partial(slip_faces, sides),
        warbands=[side.id for side in sides],
        then=lambda: next_page(name, sides),
        check=None if battle else _check_no_twin,
    )
    if "problem" in g and isinstance(taken := g.problem.error, NameTaken):
        _offer_name(name, taken.free)
    return done


def _offer_name(taken: str, free: str) -> None:
    form = request.form.copy()
    form["name"] = free
    request.form = ImmutableMultiDict(form)
    said = _(
        "Another battle is already called {name}, so the form now says {free}. "
        "Send it again, or type another name.",
        name=quoted(taken),
        free=quoted(free),
    )
    refuse(Refused(said), at="name")


def _check_no_twin() -> None:
    """The opponent may have typed the same battle, even since this request began."""
    if ticked("rematch"):
        return
    place = _place()
    twin = club().twin(request.form.getlist("side"), place.turn if place else None)
    if twin and not recorded_by(request.form.get("once", "")):  # Else it is this form's own first tap.
        g.twin = next(each for each in overview().battles if each.id == twin)
        raise Stale(_("These warbands already have a battle in this turn: {name}.", name=g.twin.name))


def _free_name(battles: Sequence[BattleSummary]) -> str:
    taken = {fold(battle.name) for battle in battles}
    return next(name for n in count(len(battles) + 1) if fold(name := _("Battle {n}", n=n)) not in taken)
