"""Prisoners on both sides, with what each fate would bring before it is recorded."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from attrs import frozen
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, KeelbookError, Receipt, Sheet
from keelbook.web.between_games import (
    between_games_page,
    officer_named,
    rivals_of,
    signed,
    warband_chosen,
    warband_command,
)
from keelbook.web.context import club, is_referee, sheets
from keelbook.web.forms import Command, dice, filled, number, text, ticked
from keelbook.web.forms.reviewing import effect_of
from keelbook.web.questions import asked
from ledger.model.holdings import shown_name
from ledger.text.language import N_, _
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
class Fate:
    id: str
    label: str
    luck: str
    lines: tuple[str, ...]


@frozen
class Captive:
    key: str
    """His id. A man of a warband outside the campaign is on no sheet, and has his place in the list."""
    name: str
    warband: str
    captor: str
    gear: tuple[Stack, ...]
    naming: Command

    @property
    def fates(self) -> list[Fate]:
        return list(self._dry_runs())

    def _dry_runs(self) -> Iterator[Fate]:
        for key, (label, command) in FATES.items():
            with suppress(KeelbookError):  # A fate that the rules refuse is not offered.
                receipt = club().record(command | self.naming, dry_run=True)
                told = [
                    line for line in receipt.lines if not any(owed.prompt in line for owed in receipt.owed)
                ]
                told += [_("Asked next: {prompt}", prompt=owed.prompt) for owed in receipt.owed]
                yield Fate(key, _(label), _luck_at_stake(command | self.naming, receipt), tuple(told))


def _luck_at_stake(command: Command, receipt: Receipt) -> str:
    effect = effect_of(command)
    moves = [
        f"{each.warband} {each.before - each.after:+}"
        for each in (effect.changes if effect else ())
        if each.field == "luck"
    ]
    moves += [_("your book's award to the captor") for owed in receipt.owed if owed.need == "luck"]
    return _("Luck: {changes}.", changes="; ".join(moves)) if moves else _("No Luck moves.")


@frozen
class Bargain:
    """What two warbands can bargain over."""

    rival: Sheet
    captives: list[tuple[str, str]]
    prizes: list[tuple[str, str]]
    may_be_paid: bool
    """This warband has something to free, or the reader is the referee."""


@page.route("/w/<warband>/prisoners", methods=["GET", "POST"])
def prisoners(warband: str) -> ResponseReturnValue:
    sheet = club().sheet(warband)
    held, lost, rivals = _held_by(sheet), _captives_from(sheet), rivals_of(sheet)
    concerned = {sheet.id, *(each.key for each in held)}
    questions = [
        owed
        for each in sheets()
        for owed in each.owed
        if owed.procedure in PROCEDURES and concerned & {owed.warband_id, owed.subject_id}
    ]
    return between_games_page(
        "prisoners.html",
        sheet,
        {"fate": _fate, "escape": _escape, "deal": _deal},
        questions=asked(questions),
        held=held,
        lost=lost,
        rivals=rivals,
        bargains=[_bargain(sheet, rival, held, lost) for rival in rivals],
        stacks=_stacks,
    )


def _captives_from(sheet: Sheet) -> list[Captive]:
    return [
        Captive(
            man.id,
            man.name,
            sheet.warband,
            man.captor,
            man.gear,
            {"officer": man.name, "warband": sheet.warband},
        )
        for man in sheet.officers
        if man.captor and man.serving
    ]


def _held_by(sheet: Sheet) -> list[Captive]:
    known = {(man.name, man.warband): man for rival in rivals_of(sheet) for man in _captives_from(rival)}
    return [
        known.get((man.name, man.warband))
        or Captive(str(place), man.name, man.warband, sheet.warband, (), {"officer": man.name})
        for place, man in enumerate(sheet.prisoners)
    ]


def _bargain(sheet: Sheet, rival: Sheet, held: list[Captive], lost: list[Captive]) -> Bargain:
    theirs = [man for man in held if man.warband == rival.warband]
    ours = [man for man in lost if man.captor == rival.warband]
    prizes = [(ship.name, ship.name) for ship in sheet.ships if ship.taken_from == rival.warband]
    return Bargain(
        rival,
        captives=[(man.key, man.name) for man in theirs]
        + [(man.key, f"{man.name} ({man.warband})") for man in ours],
        prizes=prizes,
        may_be_paid=bool(theirs or prizes or is_referee()),
    )


def _stacks(gear: Iterable[Stack]) -> list[tuple[str, str]]:
    return [(stack.name, shown_name(stack.name)) for stack in gear]


def _fate(sheet: Sheet) -> Command:
    captive = next((man for man in _held_by(sheet) if man.key == text("captive")), None)
    if (fate := text("fate") or "") not in FATES or not captive:
        raise InvalidInput(_("Choose a prisoner's fate first."), path=("fate",))
    return FATES[fate][1] | captive.naming | filled(item=fate == "take" and text("item"))


def _escape(sheet: Sheet) -> Command:
    return warband_command("escape", sheet, officer=officer_named(sheet, text("officer"))) | dice(
        escape="escape"
    )


def _ransom(sheet: Sheet) -> int | str | None:
    """What the rival pays. Unless a payer is named, it is the side that gets its own back."""
    gold = signed("ransom")
    if text("sign") or not isinstance(gold, int) or gold <= 0:
        return gold
    freed, own = set(request.form.getlist("free")), {man.id for man in sheet.officers}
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
        free=request.form.getlist("free"),
        keep_gear=request.form.getlist("keep_gear"),
        ships=request.form.getlist("ships"),
        spare_ship=ticked("spare_ship"),
        ransom=_ransom(sheet),
        luck=number("luck"),
        ship_luck=number("ship_luck"),
        remember=ticked("remember"),
    )
