"""The club's book as a TOML file that reads back, and as text for a terminal."""

import re
from collections.abc import Iterator, Sequence

import tomlkit

from exports.terminal.layout import bold, dim, hanging
from ledger.text.language import _
from projections.book.keys import NAME
from projections.book.view import Book, Topic, figure_in_words


def book_as_toml(book: Book) -> str:
    lines = [
        _comment(_("The club's book: figures from your own copy of the base rulebook.")),
        _comment(_("To fill in a blank, remove its # and add the value. Texts go in straight quotes.")),
        _comment(_("Record the file with: keelbook book --load FILE")),
    ]
    for section in book.sections:
        lines += ["", _comment(section.title), f"[{section.id}]"]
        lines += [line for topic in section.topics for line in _topic_as_toml(topic)]
    return "\n".join(lines)


def _topic_as_toml(topic: Topic) -> Iterator[str]:
    yield _comment(topic.about)
    for figure in topic.figures:
        lead = f"{_dotted(figure.path[1:])} ="
        yield _comment(lead) if figure.value is None else f"{lead} {tomlkit.item(figure.value).as_string()}"
    if not topic.figures and NAME not in topic.pattern:
        yield _comment(re.sub(r"\{(\d).*?\}", r"\1", topic.pattern.partition(".")[2]) + " =")
    elif not topic.figures:
        yield _comment(f"{_dotted([_('its name'), topic.pattern.rpartition('.')[2]])} =")


def _dotted(path: Sequence[str]) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path)


def _comment(text: str) -> str:
    return f"# {text}"


def book_as_text(book: Book) -> str:
    lines = []
    for section in book.sections:
        lines.append(bold(section.title))
        lines += [line for topic in section.topics for line in _topic_as_text(topic)]
    return "\n".join([*lines, "", _("To record a figure: keelbook remember --figures KEY=VALUE")])


def _topic_as_text(topic: Topic) -> Iterator[str]:
    recorded = [figure for figure in topic.figures if figure.value is not None]
    yield dim(hanging("  ", [f"{topic.pattern}: {topic.about}"]))
    for figure in recorded:
        yield f"    {'.'.join(figure.path)} = {figure_in_words(figure.value)}"
    if recorded and (blank := [figure.key for figure in topic.figures if figure.value is None]):
        yield dim(hanging("    ", [_("Still blank: {keys}", keys=", ".join(blank))]))
