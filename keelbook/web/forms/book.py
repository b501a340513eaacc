"""Figures of the club's book as forms, and those forms as a `remember` command."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, Literal

from attrs import frozen
from flask import abort, request
from werkzeug import Response

from commands.engine.fields import RARITIES
from commands.engine.orders import read_order
from keelbook import Book, InvalidInput
from keelbook.web.forms import Command, filled, labelled, posted, submit, text
from keelbook.web.forms.submission import form_inputs
from ledger.model.vocabulary import Ability, Nation
from ledger.text.language import _
from ledger.text.spelling import fold
from projections.battle.injury_table import idle_keys
from projections.book.house import row_title
from projections.book.keys import NAME, PATTERNS, Pattern, pattern_of, stored_key
from projections.book.view import Section, Topic, figure_in_words, row_in_words, value_in_words
from projections.rulebook.abilities import ABILITIES

_PATTERNS = {pattern.key: pattern for pattern in PATTERNS}


@frozen
class Line:
    key: str
    label: str
    control: Literal["text", "number", "points", "select", "chips", "tick"]
    values: tuple[str, ...]
    """Only chips have several. A blank figure has none."""
    options: list[tuple[str, str]]
    when: str | None = None
    """The condition, as for `data-when`, under which it is shown."""

    @property
    def name(self) -> str:
        """Of its input. The key itself may hold any name."""
        return sha256(self.key.encode()).hexdigest()[:16]

    @property
    def value(self) -> str:
        return ", ".join(sorted(self.values))

    @property
    def shown(self) -> str:
        return ", ".join(dict(self.options).get(each, each) for each in self.values)

    @property
    def edited(self) -> bool:
        # A browser sends nothing for boxes that are not ticked.
        sent = f"was.{self.name}" if self.control in ("chips", "tick") else self.name
        return sent in form_inputs() and ", ".join(sorted(self.typed())) != (text(f"was.{self.name}") or "")

    def typed(self) -> list[str]:
        if self.control == "chips":
            return form_inputs().getlist(self.name)
        return list(filter(None, [text(self.name)]))


@frozen
class Chapter:
    """One form."""

    id: str
    title: str
    groups: list[tuple[str, list[Line]]]
    new: Sequence[Line] = ()
    """The figures of one more item, ship, nation or the like."""

    @property
    def lines(self) -> list[Line]:
        return [line for _title, lines in self.groups for line in lines]


def chapter_asked_for(chapters: Mapping[str, Chapter]) -> Chapter | None:
    """None stands for the page that lists them."""
    part = request.args.get("part")
    return (chapters.get(part) or abort(404)) if part else None


def chapter_of(section: Section, now: Book) -> Chapter:
    if NAME not in section.topics[0].pattern:
        return Chapter(
            section.id, section.title, [_fixed(each, now) for each in section.topics if each.figures]
        )
    names = {figure.path[1] for topic in section.topics for figure in topic.figures}
    return named_chapter(section, section.topics, names, now)


def named_chapter(section: Section, topics: Sequence[Topic], names: Iterable[str], now: Book) -> Chapter:
    def lines(name: str) -> list[Line]:
        return [
            line(_PATTERNS[each.pattern], each.pattern.replace(NAME, name), each.about, now)
            for each in topics
        ]

    def title(name: str) -> str:
        pattern = _PATTERNS[topics[0].pattern]
        return row_in_words(pattern, tuple(name if part == NAME else part for part in pattern.parts))

    groups = [(title(name), lines(name)) for name in sorted(names, key=fold)]
    return Chapter(section.id, section.title, groups, lines(NAME))


def _fixed(topic: Topic, now: Book) -> tuple[str, list[Line]]:
    pattern = _PATTERNS[topic.pattern]
    if "{" not in pattern.key:
        return "", [line(pattern, pattern.key, topic.about, now)]
    return _as_label(topic.about, pattern), [
        line(pattern, each.key, _row_label(pattern, each.path), now) for each in topic.figures
    ]


def _row_label(pattern: Pattern, path: tuple[str, ...]) -> str:
    return row_title(".".join(path[:-1])) if path[0] == "injury" else row_in_words(pattern, path)


def line_at(key: str, now: Book, label: str | None = None) -> Line:
    pattern = pattern_of(key)
    assert pattern
    return line(pattern, key, label or _(pattern.about), now)


def _as_label(about: str, pattern: Pattern) -> str:
    """Where there is a list to pick from, the words that a terminal would take are left out."""
    is_typed = pattern.kind in ("number", "points", "ascending", "name", "text")
    return (about if is_typed else about.partition(":")[0]).rstrip(".")


def line(pattern: Pattern, key: str, label: str, now: Book) -> Line:
    key, label = stored_key(key), _as_label(label, pattern)
    kind, value = pattern.kind, now.figures.get(key)
    if value is not None and key.startswith("injury.") and key in idle_keys(now.figures):
        label = _("{figure} (does not count now)", figure=label)
    if pattern.many:
        return Line(key, label, "chips", tuple(value or ()), _terms(pattern, now))
    values = () if value is None else (figure_in_words(value),)
    if kind == "flag":
        return Line(key, label, "select", values, [("true", _("yes")), ("false", _("no"))])
    if kind == "rarity":
        return Line(key, label, "select", values, [(each, value_in_words(key, each)) for each in RARITIES])
    if kind == "points":
        return Line(key, label, "points", values, [])
    if isinstance(kind, str):
        return Line(key, label, "number" if kind == "number" else "text", values, [])
    return Line(key, label, "select", values, labelled(kind))


def _terms(pattern: Pattern, now: Book) -> list[tuple[str, str]]:
    assert not isinstance(pattern.kind, str)
    if pattern.kind is Ability:
        return labelled(each for each in Ability if ABILITIES[each].nation)
    own = names_with_a_text("nations", now) if pattern.kind is Nation else []
    return labelled(pattern.kind) + [(name, name) for name in own]


def names_with_a_text(section: str, now: Book) -> list[str]:
    """The club's own nations or abilities."""
    return [path[1] for path in map(_PATTERNS[f"{section}.{NAME}.text"].path_of, now.figures) if path]


def submit_chapters(chapters: Iterable[Chapter], then: str | None = None) -> Response | None:
    """Records the one that was sent, if any."""
    sent = next((chapter for chapter in chapters if posted(chapter.id)), None)
    return submit(partial(_edits, sent), warbands=_watched(sent), then=then) if sent else None


def _watched(chapter: Chapter) -> tuple[()] | None:
    """The form is stale only if a figure that it changes was also changed by somebody else."""
    clash = any(each.edited and each.value != (text(f"was.{each.name}") or "") for each in chapter.lines)
    return None if clash else ()


def _edits(chapter: Chapter) -> list[Command]:
    """Only what this form changed, so that it cannot put back a figure that was changed meanwhile."""
    added, name = [each for each in chapter.new if each.typed()], text("name")
    if bool(added) != bool(name):
        raise InvalidInput(_("To add one, give its name and at least one figure."), path=("name",))
    changed = {each.key: each for each in chapter.lines if each.edited}
    changed |= {each.key.replace(NAME, name or ""): each for each in added}
    figures = [_figure(key, each) for key, each in changed.items() if each.typed()]
    forget = [key for key, each in changed.items() if not each.typed()]
    return [filled(do="remember", figures=figures, forget=forget)] if changed else []


def _figure(key: str, source: Line) -> str | dict[str, Any]:
    """Each is checked by itself, so that a refusal finds its input."""
    figure = {key: source.typed()} if source.control == "chips" else f"{key}={source.typed()[0]}"
    try:
        read_order({"do": "remember", "figures": [figure]})
    except InvalidInput as error:
        error.path = (source.name,)
        raise
    return figure
