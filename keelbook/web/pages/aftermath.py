"""The post-battle page: a whole battle and its aftermath in one form.

It works out which game the slip is about, records the slip if one was sent, and otherwise shows it.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain, count

from attrs import frozen
from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from commands.advice.doubts import placed_at
from commands.engine.names import NameTaken
from keelbook import EarlierPlace, InvalidInput, Refused, Sheet, Stale
from keelbook.web.addresses import this_page
from keelbook.web.context import club, is_referee, overview, own_warband, runs, sheets
from keelbook.web.forms import (
    Command,
    chosen_place,
    form_inputs,
    held_by,
    posted,
    refuse,
    screen,
    submission,
    submit,
    text,
    ticked,
)
from keelbook.web.forms.repeats import recorded_by
from keelbook.web.forms.showing import drafted, inputs_sent
from keelbook.web.slip.outcome import only_looking, try_slip
from keelbook.web.slip.reading import left_out, slip_commands, slip_faces
from keelbook.web.slip.showing import (
    next_page,
    sent_unseen,
    sides_ticked,
    slip_of,
    slips_to_show,
    treats_afar,
)
from keelbook.web.slip.unusable_inputs import (
    UNTOUCHED,
    refused_as_unusable,
    refused_for_other_rosters,
    unusable_dice,
    unusable_on_the_slip,
)
from keelbook.web.to_do import awaited_halves
from ledger import clock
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


@frozen
class Game:
    """What the slip is about."""

    battle: BattleSummary | None
    """The open battle whose result it is. None for a new one."""
    earlier: EarlierPlace | None = None
    """Where a new battle may belong. None if it can only go at the end."""

    @property
    def place(self) -> EarlierPlace | None:
        """The one that is chosen, or else the likeliest."""
        return self.earlier and (self.earlier.chosen(_held("place")) or self.earlier)

    @property
    def as_of(self) -> str | None:
        """None unless it is entered late."""
        return place.as_of if (place := self.place) and place.as_of != THE_END else None


class _MayBeTheSameGame(Stale):
    def __init__(self, twin: BattleSummary) -> None:
        super().__init__(_("These warbands already have a battle in this turn: {name}.", name=twin.name))
        self.twin = twin


@page.route("/aftermath", methods=["GET", "POST"])
def aftermath() -> ResponseReturnValue:
    battles, wanted = overview().battles, request.args.get("battle")
    mine = [each for each in battles if not each.ended and any(map(runs, each.side_ids))]
    if len(mine) == 1 and not request.args and not posted():
        return redirect(url_for(".aftermath", battle=mine[0].id))

    named = next((each for each in battles if each.id == wanted), None)
    if posted() and named and named.ended:
        refuse(Refused(_("The result of {name} is already recorded.", name=named.name)))
        return _ask_if_the_same_game(named)
    game = Game(named) if named and not named.ended else _new_game(mine)
    lineup, suggested = _lineup(game), _free_name(battles)
    absent = left_out(sheets(retired=True), lineup.sheets) if posted() and not game.battle else []

    if _to_be_recorded(game, lineup, absent) and (done := _record(game, lineup.sheets, suggested)):
        return done
    if isinstance(error := submission().error, _MayBeTheSameGame):
        return _ask_if_the_same_game(error.twin)
    return _show(game, lineup, suggested, unfinished=mine, absent=absent)


def _new_game(unfinished: Sequence[BattleSummary]) -> Game:
    """A slip for the very sides of an open battle comes back as its result, with all that was typed."""
    game = Game(None, _played_earlier())
    if not posted():
        return game
    if request.args.get("battle"):
        refuse(Refused(_("That battle is not open. This page records a new one.")))
        return game
    sides = set(form_inputs().getlist("side"))
    started = next((each for each in unfinished if set(each.side_ids) == sides), None)
    if not started or game.as_of or ticked("rematch"):
        return game
    said = _(
        "These warbands have already started {name}, so this form now holds its result. The name, day, "
        "setting and who took part stay as they were at its start. Check the form, then send it again.",
        name=started.name,
    )
    refuse(Stale(said))
    return Game(started, game.earlier)


def _played_earlier() -> EarlierPlace | None:
    try:
        day = read_day(_held("day")) or clock.today()
    except InvalidInput:  # Recording the slip will say what is wrong with the day.
        return None
    sides, chosen = sides_ticked(sheets()), _held("place")
    theirs = club().played_earlier(day, sides) if len(sides) > 1 or ticked("solo") else None
    if len(sides) > 1 and (not chosen or (theirs and theirs.chosen(chosen))):
        return theirs
    # Until both sides are known anybody's later battle counts, and a place that was offered for it stays.
    anybodys = club().played_earlier(day)
    return anybodys if not theirs or (anybodys and anybodys.chosen(chosen)) else theirs


def _held(name: str) -> str:
    held = held_by("aftermath")
    return held.get(name, "") if held else ""


def _lineup(game: Game) -> Lineup:
    if battle := game.battle:
        fighting = {side.warband: side.fighting for side in club().briefing(battle=battle.id).sides}
        return Lineup(tuple(map(club().sheet, battle.side_ids)), fighting, club().book().figures)
    if as_of := game.as_of:
        return club().lineup(as_of)
    return Lineup(tuple(sheets()), fit_officers(sheets()), club().book().figures)


def _free_name(battles: Sequence[BattleSummary]) -> str:
    taken = {fold(battle.name) for battle in battles}
    return next(name for n in count(len(battles) + 1) if fold(name := _("Battle {n}", n=n)) not in taken)


def _to_be_recorded(game: Game, lineup: Lineup, absent: Sequence[str]) -> bool:
    """Whether a slip was sent for that, and is about these rosters. One that is not is refused."""
    if not posted() or text("action") in ONLY_SHOWING or submission().problem:
        return False
    if game.battle:
        return True
    if unseen := sent_unseen(lineup.sheets):
        names = ", ".join(band.warband for band in unseen)
        said = _("The form now has a part for {names}. Check it, then send it again.", names=names)
        refuse(Refused(said), at="side")
        return False
    try:  # Before the slip is held against today's rosters, which the opponent's half has changed.
        _check_no_twin(game)
        _check_place(game)
    except (Stale, Refused) as error:
        refuse(error)
        return False
    return not refused_for_other_rosters(absent)


def _check_no_twin(game: Game) -> None:
    """The opponent may have typed the same battle, even since this request began."""
    if ticked("rematch"):
        return
    twin = club().twin(form_inputs().getlist("side"), game.place.turn if game.place else None)
    if twin and not recorded_by(form_inputs().get("once", "")):  # Else it is this form's own first tap.
        raise _MayBeTheSameGame(next(each for each in overview().battles if each.id == twin))


def _check_place(game: Game) -> None:
    if game.earlier:
        chosen_place(game.earlier)
    elif text("place") not in (None, THE_END):
        raise Refused(_("With this day and these sides it goes after everything else. Send it again."))


def _record(game: Game, bands: Sequence[Sheet], suggested: str) -> ResponseReturnValue | None:
    battle = game.battle
    sides = [band for band in bands if battle or band.id in form_inputs().getlist("side")]
    # Another table may have taken the suggestion that this form was shown.
    own_name = text("name") if text("name") != text("suggested") else None
    name = battle.name if battle else own_name or suggested

    def build() -> list[Command]:
        commands = slip_commands(sides, name, is_open=bool(battle))
        return placed_at(commands, game.place.as_of) if game.place else commands

    if not sides or (len(sides) < 2 and not (battle or ticked("solo"))):
        said = _("A battle needs two to six different warbands.")
        refuse(InvalidInput(f"{said} {_('For one warband, tick the solo game.')}"), at="side")
        return None
    unusable = unusable_on_the_slip(bands, sides, treats_afar=treats_afar())
    if refused_as_unusable(chain(unusable, unusable_dice(build(), game.as_of))):
        return None
    if only_looking():
        try_slip(build())
        return None
    done = submit(
        build,
        faces=partial(slip_faces, sides),
        warbands=[side.id for side in sides],
        then=lambda: next_page(name, sides),
        check=None if battle else partial(_check_no_twin, game),
    )
    if isinstance(taken := submission().error, NameTaken):
        _offer_name(name, taken.free)
    return done


def _offer_name(taken: str, free: str) -> None:
    submission().amend()["name"] = free
    said = _(
        "Another battle is already called {name}, so the form now says {free}. "
        "Send it again, or type another name.",
        name=quoted(taken),
        free=quoted(free),
    )
    refuse(Refused(said), at="name")


def _ask_if_the_same_game(twin: BattleSummary) -> ResponseReturnValue:
    return screen("aftermath_twin.html", twin=twin, slip=inputs_sent())


def _show(
    game: Game, lineup: Lineup, suggested: str, *, unfinished: Sequence[BattleSummary], absent: Sequence[str]
) -> ResponseReturnValue:
    battle, bands = game.battle, lineup.sheets
    sides = [band.id for band in bands] if battle else sides_ticked(bands)
    return screen(
        "aftermath.html",
        battle=battle,
        earlier=game.earlier,
        may_record=any(map(runs, battle.side_ids)) if battle else is_referee() or bool(own_warband()),
        unknown=request.args.get("battle") and not battle and not posted(),
        unfinished=unfinished,
        awaited=awaited_halves()[-MOST_OFFERED:],
        absent=absent,
        is_late=bool(game.as_of),
        suggested=suggested,
        today=clock.today(),
        scenarios=[name for key, name in lineup.book.items() if key.startswith("scenarios.")],
        rolled=[
            ([band.warband for band in bands if band.id in ids], name)
            for ids, name in club().rolled_scenarios()
        ],
        Terrain=Terrain,
        account=None,
        playing=bands,
        sides_ticked=sides,
        slips_address=_slips_address(game.place),
        untouched=UNTOUCHED,
        **slip_of(lineup, slips_to_show(bands, sides)),
    )


def _slips_address(place: EarlierPlace | None) -> str:
    """Of this form, blank and with the same rosters. `slips.js` adds the rows that it wants."""
    sides = [("side", each) for each in sides_ticked(sheets())]
    return this_page(
        drafted("aftermath", [("day", _held("day")), ("place", place.as_of), *sides] if place else [])
    )
