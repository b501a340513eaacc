"""The words of the pages that follow the sheets in a pack: the slip, the reference and the house rules."""

from itertools import groupby
from typing import Any

from exports.sheet.wording import in_campaign
from ledger.text.language import _
from projections.battle.pack import Pack, ReferenceTopic
from projections.rulebook.views import rule_number

WORDS, FIGURE = 0, 50
"""The widths of a column in points. Those for words share what the others leave."""


def slip(pack: Pack) -> dict[str, Any]:
    """In the order of the After battle page, and then the advances that it leads to."""
    return {
        "title": _("Post-battle slip"),
        "subtitle": in_campaign(pack.campaign, _("Fill it in from the top, and hand it to the referee.")),
        "blanks": [
            (_("Day played"), []),
            (_("Who fought"), [_("solo game")]),
            (_("Name of the battle"), []),
            (_("Scenario played"), []),
            (_("Land or sea"), []),
            (_("Who won"), [_("Draw")]),
            (_("Who was at stake"), [_("rescued")]),
        ],
        "steps": [_officers(pack), _spoils(), _surrender(), _advances()],
        "agreed": _("Each player signs for his warband: the figures above are right."),
        "signatures": [_("Signature")] * 3,
    }


def _officers(pack: Pack) -> dict[str, Any]:
    saves = [_("Surgeon's die"), _("Dodger's die")]
    if pack.dodger_first:
        saves.reverse()
    columns = [(_("Officer"), WORDS), (_("XP"), 30), (_("went out or sat out"), FIGURE), (_("Captor"), 60)]
    columns += [(_("capture die"), 40), (_("injury die"), 44), *((each, FIGURE) for each in saves)]
    columns += [(_("further die"), 40)] if pack.further_die else []
    return _step(_("Officers"), 12, *columns, (_("What came of it"), WORDS))


def _spoils() -> dict[str, Any]:
    luck = [(each, FIGURE) for each in (_("Luck gained"), _("Luck spent"), _("Luck lost"))]
    after = [(_("What for"), WORDS), (_("Treasurer's dice"), 56), (_("Sailors lost"), FIGURE)]
    loot = [(_("Warband"), WORDS), (_("Gold"), 36), (_("Items and ships"), WORDS)]
    return _step(_("Loot, Luck and sailors"), 3, *loot, *luck, *after)


def _surrender() -> dict[str, Any]:
    who = [(_("Who surrendered"), WORDS), (_("To whom"), WORDS)]
    return _step(_("Surrender"), 2, *who, (_("Compensation: none, gold or other"), 180))


def _advances() -> dict[str, Any]:
    one = [(_("Officer"), WORDS), (_("die"), 34), (_("What he gains"), WORDS)]
    return _step(_("Advances"), 2, *one, *one)


def _step(title: str, rows: int, *columns: tuple[str, int]) -> dict[str, Any]:
    return {"title": title, "rows": rows, "columns": columns}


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
        "crowded": any(topic.house_rules for topic in pack.reference),
        "checkpoint": pack.checkpoint,
    }


def house_rules(pack: Pack) -> dict[str, Any]:
    """With no topics the page is left out."""
    return {
        "title": _("House rules"),
        "subtitle": in_campaign(pack.campaign, _("They hold wherever the supplement says otherwise.")),
        "topics": [
            {"title": topic, "rules": [rule.text for rule in rules]}
            for topic, rules in groupby(pack.house_rules, lambda rule: rule.topic)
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
    in_force += [("", f"{rule.text} {_('House rule.')}") for rule in topic.house_rules]
    return in_force + [
        (
            rule_number(reading.id),
            f"{reading.text} {_('House rule.')}" if reading.house_rule else reading.text,
        )
        for reading in topic.readings
    ]
