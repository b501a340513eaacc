"""Confirming a battle's figures, or disputing them."""

from typing import Literal

from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from keelbook import BattleRecord, Refused, Stale
from keelbook.web.context import author, club, is_referee, overview, own_sheet, own_warband
from keelbook.web.forms import Command, posted, screen, submit, text
from keelbook.web.forms.commands import digest
from keelbook.web.to_do import awaited_halves
from ledger.text.language import _
from ledger.text.phrases import Phrase
from projections.record.card import Quarrel

page = Blueprint("confirming", __name__)


@page.app_template_global()
def battle_record(battle: str) -> BattleRecord:
    return next((each for each in _battles() if each.id == battle), None) or abort(404)


@page.app_template_global()
def unconfirmed_battles() -> list[BattleRecord]:
    """Newest first."""
    return [each for each in reversed(_battles()) if each.ended and each.unconfirmed]


@page.app_template_global()
def battles_to_confirm() -> list[BattleRecord]:
    """The reader's, newest first."""
    if not (sheet := own_sheet()) or sheet.retired:
        return []
    empty = {each.id for each in awaited_halves()}
    return [
        each
        for each in unconfirmed_battles()
        if sheet.warband in each.unconfirmed and each.id not in empty and not _is_his_own_word(each)
    ]


@page.app_template_global()
def why_not_asked(battle: BattleRecord) -> Literal["empty", "own"] | None:
    """A player is not asked to confirm while his side is empty, or if he typed every figure himself."""
    if any(each.id == battle.id for each in awaited_halves()):
        return "empty"
    return "own" if not is_referee() and _is_his_own_word(battle) else None


def _is_his_own_word(battle: BattleRecord) -> bool:
    return battle.typed_by == {author()}


@page.app_template_global()
def sides_to_confirm_for(battle: BattleRecord) -> list[tuple[str, str]]:
    """Ids and names. A player may put his own word in place of the referee's."""
    agreed = {
        each.warband_id
        for each in battle.confirmations
        if each.stands and (is_referee() or not each.by_referee)
    }
    return [
        (side, name)
        for side, name in zip(battle.warband_ids, battle.warbands, strict=True)
        if battle.ended and side not in agreed and (is_referee() or side == own_warband())
    ]


@page.app_template_global()
def open_disputes_of(battle: BattleRecord) -> list[Quarrel]:
    return [each for each in overview().disputes if each.entry == battle.entry and each.verdict is None]


@page.app_template_global()
def figures_shown(battle: BattleRecord) -> str:
    """Goes out with the form. Like a confirmation, it takes no account of order or of names."""
    return digest(sorted(battle.warband_ids), sorted(repr(line.figure) for line in battle.figures))


@page.route("/b/<battle>/confirm", methods=["GET", "POST"])
def confirm(battle: str) -> ResponseReturnValue:
    record = battle_record(battle)
    then = url_for("story.battle_page", battle=battle) if is_referee() else url_for("front.campaign")
    if posted() and (done := submit([_command(record)], then=then, check=lambda: _check(battle))):
        return done
    return screen("confirm.html", battle=record)


def _battles() -> list[BattleRecord]:
    return club().battles()


def _command(battle: BattleRecord) -> Command:
    if posted(f"dispute-{battle.entry}"):
        claim = text("claim") or Phrase.FIGURES_DISPUTED.code
        return {"do": "dispute", "entry": battle.entry, "claim": claim}
    return {"do": "confirm", "battle": battle.id, "warband": text("action") or own_warband()}


def _check(battle: str) -> None:
    """Reads the battle afresh, since another phone may have written while this request waited."""
    now = next((each for each in club().battles() if each.id == battle), None)
    if not now or figures_shown(now) != text("figures"):
        raise Stale(_("The battle's figures changed while you were looking. Check the new ones."))
    side = _command(now).get("warband")
    for each in now.confirmations:
        if each.warband_id == side and each.stands and (is_referee() or not each.by_referee):
            raise Refused(each.text)
