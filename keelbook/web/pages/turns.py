"""A campaign turn: its published games, the referee's form that changes them, and ending it."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, NextGames, Sheet
from keelbook.web.context import club, next_games, overview, sheets
from keelbook.web.forms import form_inputs, posted, read_from, refuse, screen, submission, submit, text
from ledger.text.language import _

BYE = "bye"
Seats = dict[str, str]
"""For each warband that plays, by id: the number of its game, or BYE."""

page = Blueprint("turns", __name__)
page.record_once(lambda state: state.app.jinja_env.globals.update(next_games=next_games))


@page.get("/pairings")
def pairings() -> str:
    return render_template("pairings.html", view=next_games())


@page.route("/pairings/change", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    view, bands, action = next_games(), sheets(), text("action")
    seats = _seats_sent(bands) if posted() else _seats_at_first(view)
    if posted() and not submission().problem:
        if action == "suggest":
            absent = [each for each in view.waiting_ids if each not in seats]
            return redirect(url_for(".change", suggest=1, absent=absent), 303)
        if action != "check" and (done := _publish(seats, bands)):
            return done
    numbers = [str(n) for n in range(1, len(bands) // 2 + 2)]
    return screen(
        "pairings_change.html",
        view=view,
        seats=seats,
        games=club().weigh_games(_games(seats)),
        options=[*((n, _("Game {n}", n=n)) for n in numbers), (BYE, _("Bye"))],
        absent=[band for band in bands if band.id not in seats and band.id in view.waiting_ids],
        played=[band for band in bands if band.id not in seats and band.id not in view.waiting_ids],
        is_suggestion=not posted() and _suggests(view),
        BYE=BYE,
    )


def _suggests(view: NextGames) -> bool:
    return "suggest" in request.args or not view.published


def _seats_at_first(view: NextGames) -> Seats:
    """What is published and not yet played, else the suggestion."""
    if _suggests(view):
        absent = [each for each in request.args.getlist("absent") if each in view.waiting_ids]
        games = club().weigh_games(club().pairings(absent))
    else:
        games = [game for game in view.games if not game.battle]
    games.sort(key=lambda game: len(game.warband_ids) == 1)
    return {
        side: str(number) if len(game.warband_ids) > 1 else BYE
        for number, game in enumerate(games, 1)
        for side in game.warband_ids
    }


def _seats_sent(bands: Sequence[Sheet]) -> Seats:
    """In the order in which the form had them."""
    known = {band.id for band in bands}
    return {name: seat for name in form_inputs() if name in known and (seat := text(name))}


def _games(seats: Seats) -> list[list[str]]:
    numbers = sorted(set(seats.values()) - {BYE}, key=lambda number: (len(number), number))
    games = [[side for side in seats if seats[side] == number] for number in numbers]
    return games + [[side] for side in seats if seats[side] == BYE]


def _publish(seats: Seats, bands: Sequence[Sheet]) -> ResponseReturnValue | None:
    games, names = _games(seats), {band.id: band.warband for band in bands}
    for first, *others in games:
        if not others and seats[first] != BYE:
            said = _("{warband} is alone in its game. Give it a rival, or a bye.", warband=names[first])
            refuse(InvalidInput(said), at=first)
            return None
        if len(others) >= 6:
            refuse(InvalidInput(_("A battle needs two to six different warbands.")), at=first)
            return None
    if not games and not next_games().published:
        refuse(InvalidInput(_("There is no game to publish.")))
        return None
    listed = [{"warbands": [names[side] for side in game]} | read_from(warbands=game[0]) for game in games]
    return submit([{"do": "publish", "games": listed}], warbands=None, then=url_for(".pairings"))


@page.route("/turn", methods=["GET", "POST"])
def end_turn() -> ResponseReturnValue:
    if posted() and (done := submit([{"do": "turn"}], warbands=None, then=url_for("downloads.downloads"))):
        return done
    return screen(
        "turn.html",
        turn=overview().turn,
        undone=next_games().undone,
        owed=club().owed(),
        disputes=[each for each in overview().disputes if each.verdict is None],
    )
