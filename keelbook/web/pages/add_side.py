"""One side's half of a battle that is recorded."""

from functools import partial
from itertools import chain

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from commands.slip.joining import SecondHalf
from keelbook import Refused, Stale
from keelbook.web.context import club, overview, runs, sheets
from keelbook.web.forms import Command, posted, refuse, screen, submission, submit, text
from keelbook.web.slip.outcome import only_looking, try_slip
from keelbook.web.slip.reading import left_out, slip_faces, with_inputs
from keelbook.web.slip.second_half import (
    DISPUTED,
    bring_up_to_date,
    changed_on_the_form,
    choice_for,
    choice_input,
    shown_at,
)
from keelbook.web.slip.showing import next_page, slip_of, treats_afar
from keelbook.web.slip.unusable_inputs import (
    refused_as_unusable,
    refused_for_other_rosters,
    unusable_dice,
    unusable_on_the_slip,
)
from ledger.model.vocabulary import Terrain
from ledger.text.language import _
from projections.battle.account import Account

MOST_TRIES = 6
"""Each other side may get its half in while this one is being joined."""
page = Blueprint("add_side", __name__)


class _Overtaken(Stale):
    """The record changed between its reading and the save."""


@page.route("/b/<battle>/add", methods=["GET", "POST"])
def add(battle: str) -> ResponseReturnValue:
    """The second player's half, or whatever the slip left out."""
    found = next((each for each in overview().battles if each.id == battle), None) or abort(404)
    if not found.ended:
        return redirect(url_for("aftermath.aftermath", battle=battle), 307)
    account, carried = club().account(battle, shown_at()), text("action") == "carry"
    absent = left_out(sheets(retired=True), account.lineup.sheets)
    state = submission()
    if posted() and not carried and not state.problem and not refused_for_other_rosters(absent):
        for _try in range(MOST_TRIES):
            state.problem = state.review = None
            if done := _record_half(account):
                return done
            if not isinstance(state.error, _Overtaken):
                break
            account = club().account(battle, shown_at())
    half = _half(account) if posted() else None
    if half:
        bring_up_to_date(account, half.changed)
    return screen(
        "aftermath_add.html",
        battle=found,
        may_record=any(map(runs, found.side_ids)),
        account=account,
        figures=next(each.figures for each in club().battles() if each.id == battle),
        owed=[each for each in club().owed() if each.battle == found.name],
        differences=half.differences if half else [],
        choice_input=choice_input,
        carried=carried,
        absent=absent,
        Terrain=Terrain,
        **slip_of(account.lineup, account.lineup.sheets),
    )


def _half(account: Account) -> SecondHalf:
    return SecondHalf(account, changed_on_the_form(account), club().owed())


def _commands(account: Account) -> list[Command]:
    half = _half(account)
    disputes = [each.dispute() for each in half.differences if choice_for(each) == DISPUTED]
    return with_inputs([*half.written, *disputes], account.lineup.sheets)


def _record_half(account: Account) -> ResponseReturnValue | None:
    """The other half does not make this form stale: it is joined to whatever the record says now."""
    sides = account.lineup.sheets
    if undecided := next((each for each in _half(account).differences if not choice_for(each)), None):
        said = _("The record has another figure. Choose what to do with yours.")
        refuse(Refused(said), at=choice_input(undecided))
        return None
    unusable, commands = unusable_on_the_slip(sides, sides, treats_afar=treats_afar()), _commands(account)
    if refused_as_unusable(chain(unusable, unusable_dice(commands))):
        return None
    if only_looking():
        try_slip(commands)
        return None
    return submit(
        partial(_commands, account),
        faces=partial(slip_faces, sides),
        check=partial(_check_unchanged, account),
        then=lambda: next_page(account.battle.name, sides),
    )


def _check_unchanged(account: Account) -> None:
    if club().account(account.battle.id).given != account.given:
        raise _Overtaken(
            _(
                "Other entries came in while your form lay open. "
                "Check the form against them, then send it again."
            )
        )
