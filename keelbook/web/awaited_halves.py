"""The battles to which the reader's side has given nothing yet."""

from keelbook.web.context import author, club, own_sheet
from projections.battle.battles import BattleRecord

_HIS_TO_GIVE = ("loot", "xp", "luck-gain", "luck-spend", "luck-lose")
"""An opponent may well record who went out, or was captured, without typing that side."""


def awaited_halves() -> list[BattleRecord]:
    """Of this turn and the last, oldest first. One that he has confirmed or added to awaits nothing."""
    if not (sheet := own_sheet()):
        return []
    silent = [
        battle
        for battle in club().battles()
        if battle.ended
        and battle.turn >= sheet.turn - 1
        and sheet.id in battle.warband_ids
        and not any(each.warband_id == sheet.id for each in battle.confirmations)
        and not any(each.warband == sheet.warband and each.kind in _HIS_TO_GIVE for each in battle.figures)
    ]
    since = club().log(after=min(battle.entry for battle in silent) - 1) if silent else []
    told = {
        e.battle for e in since if e.by == author() and e.do in ("battle", "result", "side") and not e.void
    }
    return [battle for battle in silent if battle.name not in told]
