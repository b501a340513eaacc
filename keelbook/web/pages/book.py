"""The club's book: its figures by section, and loading them from a file."""

from functools import partial
from hashlib import sha256
from typing import Any

from attrs import frozen
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.engine.orders import read_order
from keelbook import Book, InvalidInput, read_book
from keelbook.web.context import club
from keelbook.web.forms import Command, filled, labelled, posted, refuse, screen, submit, text
from keelbook.web.uploads import upload
from ledger.text.language import _
from projections.book.keys import NAME, PATTERNS
from projections.book.view import Section, Topic, figure_in_words, key_in_words, row_in_words, value_in_words

page = Blueprint("book", __name__)
_PATTERNS = {pattern.key: pattern for pattern in PATTERNS}


@frozen
class Line:
    key: str
    label: str
    value: str
    options: list[tuple[str, str]]
    numeric: bool

    @property
    def name(self) -> str:
        """Of its input. The key itself may hold any name."""
        return sha256(self.key.encode()).hexdigest()[:16]

    @property
    def edited(self) -> bool:
        return self.name in request.form and text(self.name) != text(f"was.{self.name}")

    @property
    def shown(self) -> str:
        return dict(self.options).get(self.value, self.value)


@frozen
class Chapter:
    section: Section
    groups: list[tuple[str, list[Line]]]
    new: list[Line]
    """The figures of one more item, ship or modification."""

    @property
    def lines(self) -> list[Line]:
        return [line for _title, lines in self.groups for line in lines]


@page.route("/book", methods=["GET", "POST"])
def book() -> ResponseReturnValue:
    now = club().book()
    chapters = [_chapter(section, now) for section in now.sections]
    file, differences = None, None
    try:
        if posted("load"):
            file = upload()
            figures = read_book(file.content)
            if done := submit([{"do": "remember", "figures": figures}], ask_first=True):
                return done
            differences = _differences(now, figures)
    except InvalidInput as error:
        refuse(InvalidInput(str(error)), at="file")  # With the line of the file.
    for chapter in chapters:
        if posted(chapter.section.id) and (
            done := submit(partial(_edits, chapter), warbands=_watched(chapter))
        ):
            return done
    return screen("book.html", chapters=chapters, file=file, differences=differences)


def _differences(now: Book, figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    return [
        (key_in_words(key), value_in_words(key, now.figures.get(key, "-")), value_in_words(key, value))
        for key, value in figures.items()
        if now.figures.get(key) != value
    ]


def _watched(chapter: Chapter) -> tuple[()] | None:
    """The form is stale only if a figure that it changes was also changed by somebody else."""
    clash = any(line.edited and line.value != (text(f"was.{line.name}") or "") for line in chapter.lines)
    return None if clash else ()


def _edits(chapter: Chapter) -> list[Command]:
    """Only what this form changed, so that it cannot put back a figure that was changed meanwhile."""
    changed = {line.key: text(line.name) for line in chapter.lines if line.edited}
    added, name = {line.key: text(line.name) for line in chapter.new if text(line.name)}, text("name")
    if bool(added) != bool(name):
        raise InvalidInput(_("To add one, give its name and at least one figure."), path=("name",))
    changed |= {key.replace(NAME, name or ""): value for key, value in added.items()}
    inputs = {line.key: line.name for line in chapter.lines if line.edited}
    inputs |= {line.key.replace(NAME, name or ""): line.name for line in chapter.new if text(line.name)}
    for key, value in changed.items():
        if value:
            _check_figure(f"{key}={value}", inputs[key])
    figures = [f"{key}={value}" for key, value in changed.items() if value]
    forget = [key for key, value in changed.items() if not value]
    return [filled(do="remember", figures=figures, forget=forget)] if changed else []


def _check_figure(figure: str, name: str) -> None:
    """Each by itself, so that a refusal finds its input."""
    try:
        read_order({"do": "remember", "figures": [figure]})
    except InvalidInput as error:
        error.path = (name,)
        raise


def _chapter(section: Section, now: Book) -> Chapter:
    if NAME not in section.topics[0].pattern:
        return Chapter(section, [_fixed(topic, now) for topic in section.topics if topic.figures], [])

    def lines(name: str) -> list[Line]:
        return [_line(each, each.pattern.replace(NAME, name), each.about, now) for each in section.topics]

    names = sorted({figure.path[1] for topic in section.topics for figure in topic.figures})
    return Chapter(section, [(name, lines(name)) for name in names], lines(NAME))


def _fixed(topic: Topic, now: Book) -> tuple[str, list[Line]]:
    if "{" not in topic.pattern:
        return "", [_line(topic, topic.figures[0].key, topic.about, now)]
    pattern = _PATTERNS[topic.pattern]
    return topic.about, [
        _line(topic, each.key, row_in_words(pattern, each.path), now) for each in topic.figures
    ]


def _line(topic: Topic, key: str, label: str, now: Book) -> Line:
    kind = _PATTERNS[topic.pattern].kind
    if _PATTERNS[topic.pattern].many:
        return Line(key, label, value_in_words(key, now.figures.get(key, [])), [], numeric=False)
    options = [] if isinstance(kind, str) else labelled(kind)
    if kind == "flag":
        options = [("true", _("yes")), ("false", _("no"))]
    return Line(key, label, figure_in_words(now.figures.get(key, "")), options, kind == "number")
