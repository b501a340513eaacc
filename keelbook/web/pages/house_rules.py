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
    chapter_asked_for,
    chapter_of,
    line_at,
    named_chapter,
    names_with_a_text,
    submit_chapters,
)
from ledger.model.holdings import Rapier
from ledger.model.vocabulary import Ability, Fate
from ledger.text.language import N_, _
from projections.battle.injury_table import FACES, SUPPLEMENTS_ROWS, fate_in, further_row, row_key
from projections.book.house import SUPPLEMENT, house_rules, row_title
from projections.book.view import Section, value_in_words

page = Blueprint("house_rules", __name__)

SIGNS = {
    "hire": "coins",
    "rapiers": "sword",
    "bans": "ban",
    "abilities": "sparkles",
    "nations": "flag",
    "floors": "arrow-down-to-line",
}
"""The chapters and their icons, the simplest first."""
COLUMNS = {
    "misses": (N_("Games to miss"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING, Fate.CAPTURE)),
    "lasting": (N_("A lasting injury"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING)),
    "lowers": (N_("What it makes worse"), (Fate.WOUNDED, Fate.SERIOUS, Fate.LASTING)),
}
"""Of an injury row: each one's label, and the outcomes beside which it counts."""


@page.route("/house-rules", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    now = club().book()
    chapters = {each.id: each for section in now.sections for each in _chapters(section, now)}
    if chapter := chapter_asked_for(chapters):
        return submit_chapters([chapter], then=url_for(".overview")) or screen(
            "book_chapter.html",
            chapter=chapter,
            within=_("House rules"),
            note=_("To end a house rule, clear its figure."),
        )
    return screen("house_rules.html", rules=house_rules(now.figures), chapters=chapters, signs=SIGNS)


@page.route("/house-rules/injury", methods=["GET", "POST"])
def injury_row() -> ResponseReturnValue:
    now, result = club().book(), request.args.get("result", type=int)
    results = {each: fate_in(now.figures, each) for each in FACES}
    if result is None:
        return screen("house_injury.html", results=results, chapter=None)
    if result not in FACES:
        abort(404)
    rows = [result, *(further_row(result, face) for face in FACES)]
    groups = [(row_title(row_key(row)), _injury_lines(row, now)) for row in rows]
    chapter = Chapter("injury", groups[0][0], groups)
    return submit_chapters([chapter], then=url_for(".overview")) or screen(
        "house_injury.html", results=results, chapter=chapter, usual=SUPPLEMENTS_ROWS.get(result)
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
    if section.id not in SIGNS:
        return []
    chapter = chapter_of(section, now)
    groups = [(title, list(map(_with_the_usual, lines))) for title, lines in chapter.groups]
    return [evolve(chapter, groups=groups)]


def _with_the_usual(shown: Line) -> Line:
    if shown.key not in SUPPLEMENT:
        return shown
    usual = value_in_words(shown.key, SUPPLEMENT[shown.key])
    return evolve(shown, label=_("{what} (supplement: {figure})", what=shown.label, figure=usual))


def _rapier_lines(rapier: Rapier, now: Book) -> list[Line]:
    columns = {"price": _("Price"), "rarity": _("Rarity")}
    return [_with_the_usual(line_at(f"items.{rapier}.{key}", now, label)) for key, label in columns.items()]


def _ban(ability: Ability, now: Book) -> Line:
    key = f"abilities.{ability.value}.banned"
    return Line(key, ability.label, "tick", ("true",) if now.figures.get(key) else (), [])


def _injury_lines(row: int, now: Book) -> list[Line]:
    """A column shows beside an outcome for which it counts, and always while it holds a figure."""
    outcome = line_at(f"{row_key(row)}.outcome", now, _("What it means"))
    if row not in FACES:
        outcome = evolve(outcome, options=[each for each in outcome.options if each[0] != Fate.TABLE])
    lines = [outcome]
    for column, (label, fates) in COLUMNS.items():
        shown = line_at(f"{row_key(row)}.{column}", now, _(label))
        always = shown.values or SUPPLEMENTS_ROWS.get(row) in fates
        lines.append(shown if always else evolve(shown, when=f"{outcome.name}={'|'.join(fates)}"))
    return lines
