"""One side's half of a battle that is recorded."""

from functools import partial
from itertools import chain

from flask import Blueprint, abort, g, redirect, url_for
from flask.typing import ResponseReturnValue

from keelbook import Refused
from keelbook.web.context import club, overview, runs, sheets
from keelbook.web.forms import posted, refuse, screen, submit, text
from keelbook.web.idle_inputs import idle_dice, idle_on_the_slip, refused_as_idle
from keelbook.web.second_half import SETTING, SecondHalf, carry_over
from keelbook.web.slip import left_out, slip_faces, winner_surrendered
from keelbook.web.slip_page import next_page, slip_of, treats_afar
from ledger.text.language import _
from projections.battle.account import Account

page = Blueprint("add_side", __name__)


@page.route("/b/<battle>/add", methods=["GET", "POST"])
def add(battle: str) -> ResponseReturnValue:
    """The second player's half, or whatever the slip left out."""
    found = next((each for each in overview().battles if each.id == battle), None) or abort(404)
    if not found.ended:
        return redirect(url_for("aftermath.aftermath", battle=battle), 307)
    account, carried = club().account(battle), text("action") == "carry"
    if carried:
        carry_over(account)
    absent = left_out(sheets(retired=True), account.lineup.sheets)
    half = SecondHalf(account, club().owed()) if posted() else None
    if half and not carried and "problem" not in g and (done := _record_half(account, half)):
        return done
    return screen(
        "aftermath_add.html",
        battle=found,
        may_record=any(map(runs, found.side_ids)),
        account=account,
        figures=next(each.figures for each in club().battles() if each.id == battle),
        owed=[each for each in club().owed() if each.battle == found.name],
        differences=half.differences if half else [],
        carried=carried,
        absent=absent,
        setting=SETTING,
        **slip_of(account.lineup, account.lineup.sheets),
    )


def _record_half(account: Account, half: SecondHalf) -> ResponseReturnValue | None:
    sides = account.lineup.sheets
    if undecided := next((each for each in half.differences if not each.choice), None):
        refuse(Refused(_("The record has another figure. Choose what to do with yours.")), at=undecided.input)
        return None
    idle = idle_on_the_slip(sides, sides, treats_afar=treats_afar())
    if refused_as_idle(chain(idle, idle_dice(half.commands))):
        return None
    return submit(
        lambda: SecondHalf(account, half.owed).commands,
        faces=partial(slip_faces, sides),
        warbands=account.battle.warbands,
        ask_first=winner_surrendered() and bool(half.commands[0].keys() & {"winner", "surrender"}),
        then=lambda: next_page(account.battle.name, sides),
    )
