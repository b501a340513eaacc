"""The words of the two pages that follow the sheets in a pack: the blank slip and the reference."""

from typing import Any

from exports.sheet.wording import in_campaign
from ledger.text.language import _
from projections.battle.pack import Pack, ReferenceTopic
from projections.rulebook.views import rule_number


def slip(pack: Pack) -> dict[str, Any]:
    """The steps stand in the order in which a battle's aftermath is recorded."""
    warband, officer = _("Warband"), _("Officer")
    saves = [_("Surgeon's die"), _("Dodger's die")]
    if pack.dodger_first:
        saves.reverse()
    return {
        "title": _("Post-battle slip"),
        "subtitle": in_campaign(pack.campaign, _("Fill it in from the top, and hand it to the referee.")),
        "blanks": [
            [_("Name of the battle"), _("Day played")],
            [_("Who fought"), _("Who won")],
            [_("Scenario played"), _("Land or sea")],
        ],
        "steps": [
            _step(_("Luck in the game"), 3, warband, [_("gained"), _("lost"), _("spent")], _("What for")),
            _step(_("Captures"), 3, officer, [_("capture die"), _("Dodger's reroll")], _("Captor")),
            _step(_("Injury rolls"), 6, _("Who went out"), [_("injury die"), *saves], _("What came of it")),
            _step(_("Loot taken"), 3, warband, [_("Gold"), _("Treasurer's dice")], _("Items and ships")),
            _step(_("XP earned"), 6, officer, [_("XP")], officer, _("XP")),
        ],
    }


def _step(title: str, rows: int, who: str, figures: list[str], words: str, *more: str) -> dict[str, Any]:
    """A table's columns are narrow for a figure and wide for words."""
    columns = [(who, False), *((each, True) for each in figures), (words, False)]
    return {"title": title, "rows": rows, "columns": columns + [(each, True) for each in more]}


def reference(pack: Pack) -> dict[str, Any]:
    return {
        "title": _("Rules at the table"),
        "subtitle": _("The supplement in brief. The club's readings are in italics."),
        "topics": [
            {
                "title": topic.title,
                "rules": [(rule.id, rule.text) for rule in topic.rules],
                "readings": _readings(topic),
            }
            for topic in pack.reference
        ],
        "checkpoint": pack.checkpoint,
    }


def _readings(topic: ReferenceTopic) -> list[tuple[str, str]]:
    in_force = [
        (ruling.row, f"{ruling.question} {reading.meaning}")
        for ruling in topic.rulings
        for reading in ruling.readings
        if reading.id == ruling.reading
    ]
    return in_force + [
        (
            rule_number(reading.id),
            f"{reading.text} {_('House rule.')}" if reading.house_rule else reading.text,
        )
        for reading in topic.readings
    ]
