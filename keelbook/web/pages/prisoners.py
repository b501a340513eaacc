"""Prisoners on both sides, with what each fate would bring before it is recorded."""

from collections.abc import Iterable, Iterator

from attrs import frozen
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Sheet
from keelbook.web.context import club, sheets
from keelbook.web.forms import Command, dice, filled, form_inputs, number, text, ticked
from keelbook.web.forms.between_games import (
    between_games_page,
    officer_named,
    recorded,
    rivals_of,
    signed,
    warband_chosen,
    warband_command,
)
from keelbook.web.forms.questions import asked
from ledger.model.holdings import shown_name
from ledger.text.language import N_, _
from projections.warband.owed import PROMPTS
from projections.warband.prisoners import Captive, Fate, Prisoners
from projections.warband.sheet import Stack

page = Blueprint("prisoners", __name__)
FATES = {
    "returned": (N_("Free him with his gear"), {"do": "release", "gear": "returned"}),
    "kept": (N_("Free him and keep his gear"), {"do": "release", "gear": "kept"}),
    "take": (N_("Take his gear"), {"do": "take"}),
    "hang": (N_("Hang him"), {"do": "hang"}),
}
PROCEDURES = ("release-luck", "release-gear", "ship-luck", "escape", "hanging")


@frozen
class Told:
    """A fate in words."""

    id: str
    label: str
    luck: str
    lines: tuple[str, ...]


def _told(captive: Captive) -> list[Told]:
    return [
        Told(fate.id, _(FATES[fate.id][0]), _luck_at_stake(captive, fate), tuple(_lines(captive, fate)))
        for fate in captive.fates
    ]


def _luck_at_stake(captive: Captive, fate: Fate) -> str:
    moves = [f"{captive.captor} {fate.luck:+}"] if fate.luck else []
    moves += [_("your book's award to the captor")] if fate.award is None else []
    return _("Luck: {changes}.", changes="; ".join(moves)) if moves else _("No Luck moves.")


def _lines(captive: Captive, fate: Fate) -> Iterator[str]:
    if fate.award:
        yield _("Your book's award: {n}.", n=fate.award)
    if fate.bonus:
        yield _("The Aristocrat's bonus: {n}.", n=fate.bonus)
    if fate.over_cap:
        yield _("Over the most Luck that a warband can hold, and so lost: {n}.", n=fate.over_cap)
    for warband, gear in ((captive.captor, fate.to_captor), (captive.warband, fate.to_owner)):
        if gear:
            yield _("Goes to {warband}: {gear}.", warband=warband, gear=", ".join(map(str, gear)))
    for need, is_asked in (("luck", fate.award is None), ("dodger", fate.may_dodge)):
        if is_asked:
            yield _("Asked next: {prompt}", prompt=_(PROMPTS[need], name=captive.name))


@frozen
class Bargain:
    """What two warbands can bargain over."""

    rival: Sheet
    captives: list[tuple[str, str]]
    prizes: list[tuple[str, str]]
    has_something_to_free: bool

    @property
    def at_stake(self) -> bool:
        return bool(self.captives or self.prizes)


@page.route("/w/<warband>/prisoners", methods=["GET", "POST"])
def prisoners(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    return recorded(sheet, {"fate": _fate, "escape": _escape, "deal": _deal}) or _shown(sheet)


def _shown(sheet: Sheet) -> ResponseReturnValue:
    view, rivals = club().prisoners(sheet.id), rivals_of(sheet)
    bargains = [_bargain(sheet, rival, view) for rival in rivals]
    wanted = {*view.opponents, request.args.get("with"), text("rival"), request.args.get("f.rival")}
    shown = {each.rival.id: each for each in bargains if each.at_stake or each.rival.id in wanted}
    concerned = {sheet.id, *(each.id for each in view.held)}
    questions = [
        owed
        for each in sheets()
        for owed in each.owed
        if owed.procedure in PROCEDURES and concerned & {owed.warband_id, owed.subject_id}
    ]
    return between_games_page(
        "prisoners.html",
        sheet,
        questions=asked(questions),
        held=view.held,
        lost=view.lost,
        told=_told,
        rivals=rivals,
        bargains=list(shown.values()),
        others=[rival for rival in rivals if rival.id not in shown],
        stacks=_stacks,
    )


def _bargain(sheet: Sheet, rival: Sheet, view: Prisoners) -> Bargain:
    theirs = [man for man in view.held if man.warband == rival.warband]
    ours = [man for man in view.lost if man.captor == rival.warband]
    prizes = [(ship.name, ship.name) for ship in sheet.ships if ship.taken_from == rival.warband]
    return Bargain(
        rival,
        captives=[(man.id, man.name) for man in theirs]
        + [(man.id, f"{man.name} ({man.warband})") for man in ours],
        prizes=prizes,
        has_something_to_free=bool(theirs or prizes),
    )


def _stacks(gear: Iterable[Stack]) -> list[tuple[str, str]]:
    return [(stack.name, shown_name(stack.name)) for stack in gear]


def _fate(sheet: Sheet) -> Command:
    captive = next((man for man in club().prisoners(sheet.id).held if man.id == text("captive")), None)
    if (fate := text("fate") or "") not in FATES or not captive:
        raise InvalidInput(_("Choose a prisoner's fate first."), path=("fate",))
    naming = {"officer": captive.name, "warband": captive.warband}
    return FATES[fate][1] | naming | filled(item=fate == "take" and text("item"))


def _escape(sheet: Sheet) -> Command:
    return warband_command("escape", sheet, officer=officer_named(sheet, text("officer"))) | dice(
        escape="escape"
    )


def _ransom(sheet: Sheet) -> int | str | None:
    """What the rival pays. Unless a payer is named, it is the side that gets its own back."""
    gold = signed("ransom")
    if text("sign") or not isinstance(gold, int) or gold <= 0:
        return gold
    freed, own = set(form_inputs().getlist("free")), {man.id for man in sheet.officers}
    if not freed & own:
        return gold
    if freed - own or text("ships") or ticked("spare_ship"):
        raise InvalidInput(_("Both sides get something back, so say who pays."), path=("sign",))
    return -gold


def _deal(sheet: Sheet) -> Command:
    """Prisoners go by id, since the two warbands may have namesakes."""
    rival = warband_chosen("rival")
    return warband_command(
        "deal",
        sheet,
        other=rival and rival.warband,
        free=form_inputs().getlist("free"),
        keep_gear=form_inputs().getlist("keep_gear"),
        ships=form_inputs().getlist("ships"),
        spare_ship=ticked("spare_ship"),
        ransom=_ransom(sheet),
        luck=number("luck"),
        ship_luck=number("ship_luck"),
        remember=ticked("remember"),
    )
