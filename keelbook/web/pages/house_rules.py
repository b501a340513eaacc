"""The house rules: in words for every reader, and as forms for the referee."""

from attrs import evolve
from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import Book
from keelbook.web.context import club
from keelbook.web.forms import screen
from keelbook.web.forms.book import (
    Chapter,
    Line,
    chapter_of,
    line,
    named_chapter,
    names_with_a_text,
    submit_chapters,
)
from ledger.model.holdings import Rapier
from ledger.model.vocabulary import Ability, Fate
from ledger.text.language import N_, _
from projections.battle.injury_table import FACES, SUPPLEMENTS_ROWS, fate_in, further_row, row_key
from projections.book.house import SUPPLEMENT, house_rules, row_title
from projections.book.keys import PATTERNS, pattern_of
from projections.book.view import Section

page = Blueprint("house_rules", __name__)

COLUMNS = {
    "misses": (N_("Games to miss"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING, Fate.CAPTURE)),
    "lasting": (N_("A lasting injury"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING)),
    "lowers": (N_("What it makes worse"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING)),
}
"""Of an injury row: each one's label, and the outcomes beside which it counts."""


@page.route("/house-rules", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    now = club().book()
    chapters = [each for section in now.sections for each in _chapters(section, now)]
    return submit_chapters(chapters) or screen(
        "house_rules.html",
        rules=house_rules(now.figures),
        chapters=chapters,
        results={result: fate_in(now.figures, result) for result in FACES},
    )


@page.route("/house-rules/injury", methods=["GET", "POST"])
def injury_row() -> ResponseReturnValue:
    now, result = club().book(), request.args.get("result", 1, type=int)
    if result not in FACES:
        abort(404)
    rows = [result, *(further_row(result, face) for face in FACES)]
    groups = [(row_title(row_key(row)), _injury_lines(row, now)) for row in rows]
    chapter = Chapter("injury", groups[0][0], groups)
    return submit_chapters([chapter], then=url_for(".overview")) or screen(
        "house_injury.html", chapter=chapter, usual=SUPPLEMENTS_ROWS.get(result)
    )


def _chapters(section: Section, now: Book) -> list[Chapter]:
    if section.id == "items":
        return [Chapter("rapiers", _("Rapiers"), [(each.label, _rapier_lines(each, now)) for each in Rapier])]
    if section.id == "abilities":
        own = names_with_a_text("abilities", now)
        topics = [each for each in section.topics if not each.pattern.endswith(".banned")]
        bans = [_ban(each, now) for each in (*Ability, *map(Ability.stored, own))]
        return [
            evolve(named_chapter(section, topics, own, now), title=_("House abilities")),
            Chapter("bans", _("Banned abilities"), [("", bans)]),
        ]
    if not all(each.house for each in PATTERNS if each.parts[0] == section.id):
        return []
    chapter = chapter_of(section, now)
    groups = [(title, list(map(_with_the_usual, lines))) for title, lines in chapter.groups]
    return [evolve(chapter, groups=groups)]


def _line(key: str, label: str, now: Book) -> Line:
    pattern = pattern_of(key)
    assert pattern
    return line(pattern, key, label, now)


def _with_the_usual(shown: Line) -> Line:
    if shown.key not in SUPPLEMENT:
        return shown
    return evolve(
        shown, label=_("{what} (supplement: {figure})", what=shown.label, figure=SUPPLEMENT[shown.key])
    )


def _rapier_lines(rapier: Rapier, now: Book) -> list[Line]:
    rarities = [("common", _("not rare")), *((each, each) for each in ("d3-1", "2+", "3+", "4+", "5+", "6+"))]
    rarity = evolve(_line(f"items.{rapier}.rarity", _("Rarity"), now), control="select", options=rarities)
    return [_with_the_usual(_line(f"items.{rapier}.price", _("Price"), now)), _with_the_usual(rarity)]


def _ban(ability: Ability, now: Book) -> Line:
    key = f"abilities.{ability.value}.banned"
    return Line(key, ability.label, "tick", ("true",) if now.figures.get(key) else (), [])


def _injury_lines(row: int, now: Book) -> list[Line]:
    """A column shows beside an outcome for which it counts, and always while it holds a figure."""
    outcome = _line(f"{row_key(row)}.outcome", _("What it means"), now)
    if row not in FACES:
        outcome = evolve(outcome, options=[each for each in outcome.options if each[0] != Fate.TABLE])
    lines = [outcome]
    for column, (label, fates) in COLUMNS.items():
        shown = _line(f"{row_key(row)}.{column}", _(label), now)
        always = shown.values or SUPPLEMENTS_ROWS.get(row) in fates
        lines.append(shown if always else evolve(shown, when=f"{outcome.name}={'|'.join(fates)}"))
    return lines
