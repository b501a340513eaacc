"""The words of the pages that follow the sheets in a pack: the slip, the reference and the house rules."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from exports.sheet.wording import in_campaign
from ledger.text.language import N_, _
from projections.battle.pack import Pack, ReferenceTopic
from projections.battle.slip_line import About, Holds, Line
from projections.battle.slip_lines import LINES
from projections.battle.slips import LINE
from projections.rulebook.views import rule_number

WORDS, FIGURE = 0, 50
"""The widths of a column in points. Those for words share what the others leave."""
WIDTHS = {"xp": 30, "captor": 60, "injury": 44, "further": 40, "loot": 36, "treasurer": 56, "prize": WORDS}
ONLY_ON_PAPER = {
    "captor": (N_("capture die"), 40),
    "lose": (N_("What for"), WORDS),
    "loot": (N_("Items"), WORDS),
}
"""The column that follows a line's own."""


def slip(pack: Pack) -> dict[str, Any]:
    """In the order of the After battle page, and then the advances that it leads to."""
    return {
        "title": _("Post-battle slip"),
        "subtitle": in_campaign(pack.campaign, _("Fill it in from the top, and hand it to the referee.")),
        "blanks": [
            (_("Day played"), []),
            (_("Who fought"), [_("solo game")]),
            (_("Name of the battle"), []),
            *((_(line.column or ""), _boxes(line)) for line in _lines(About.BATTLE)),
        ],
        "steps": [_officers(pack), _spoils(), _surrender(), _ships(), _advances()],
        "agreed": _("Each player signs for his warband: the figures above are right."),
        "signatures": [_("Signature")] * 3,
    }


def _lines(about: About) -> list[Line]:
    return [line for line in LINES if line.about is about and line.column]


def _boxes(line: Line) -> list[str]:
    return {Holds.RESULT: [_("Draw")], Holds.STAKE: [_("rescued")]}.get(line.holds, [])


def _columns(lines: Iterable[Line]) -> Iterator[tuple[str, int]]:
    for line in lines:
        yield _(line.column or ""), WIDTHS.get(line.key, FIGURE)
        if line.key in ONLY_ON_PAPER:
            heading, width = ONLY_ON_PAPER[line.key]
            yield _(heading), width


def _officers(pack: Pack) -> dict[str, Any]:
    lines = [line for line in _lines(About.OFFICER) if line.key != "further" or pack.further_die]
    if pack.dodger_first:
        lines.insert(lines.index(LINE["surgeon"]), lines.pop(lines.index(LINE["dodger"])))
    return _step(_("Officers"), 12, (_("Officer"), WORDS), *_columns(lines), (_("What came of it"), WORDS))


def _spoils() -> dict[str, Any]:
    return _step(_("Loot, Luck and sailors"), 3, (_("Warband"), WORDS), *_columns(_lines(About.SIDE)))


def _ships() -> dict[str, Any]:
    one = [(_("Ship"), WORDS), *_columns(_lines(About.SHIP))]
    return _step(_("Ships"), 1, *one, *one)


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
