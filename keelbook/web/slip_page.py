"""What the two pages with a slip share: After battle, and Add my side."""

from collections.abc import Sequence
from typing import Any

from flask import url_for

from keelbook import Sheet
from keelbook.web.context import club, overview
from keelbook.web.shown_slips import alike_for
from keelbook.web.table_forms import club_reading
from ledger.model.rulings import Ruling
from ledger.text.spelling import fold
from projections.battle.aftermath import aftermath_dice, luck_for_a_surrender, possible_stakes
from projections.battle.lineup import Lineup
from projections.battle.slip_line import About, Holds, Line
from projections.battle.slip_lines import LINES


def slip_of(lineup: Lineup, shown: Sequence[Sheet]) -> dict[str, Any]:
    """What `aftermath_parts.html` reads."""
    return {
        "bands": shown,
        "alike_for": alike_for,
        "on_table": lineup.fighting,
        "captives": possible_stakes(shown),
        "dice": {band.id: aftermath_dice(band, lineup.book) for band in shown},
        "side_numbers": _lines(About.SIDE, Holds.NUMBER),
        "officer_numbers": _lines(About.OFFICER, Holds.NUMBER),
        "ship_takers": _lines(About.SHIP, Holds.WARBAND),
        "luck_for_a_surrender": luck_for_a_surrender,
        "treats_afar": treats_afar(),
        "loot_first": lineup.book.get("loot.before_injuries"),
    }


def _lines(about: About, holds: Holds) -> list[Line]:
    return [line for line in LINES if (line.about, line.holds) == (about, holds) and not line.part_of]


def treats_afar() -> bool:
    return club_reading(Ruling.ABSENT_SURGEON) == "treats"


def next_page(name: str, sides: Sequence[Sheet]) -> str:
    if {owed.warband for owed in club().owed()} & {side.warband for side in sides}:
        return url_for("owed.owed")
    battle = next((each for each in overview().battles if fold(each.name) == fold(name)), None)
    return url_for("front.battle_page", battle=battle.id) if battle else url_for("front.campaign")
