"""The dispute card as a document: a picture for the chat, or a page."""

import re
from collections.abc import Iterator
from itertools import groupby

from exports.chat.card import card_sections, rules_title, with_passages_in
from exports.document import Block, Document, listing, parts
from ledger.text.language import _, written
from projections.record.card import Card

PASSAGES_IN_A_PICTURE = 6_000
LINES_IN_A_PICTURE, LONGEST_LINE = 30, 1_000
"""Of each section. A chat shrinks a picture that is too tall to read."""
_RUNNING_TOTAL = re.compile(r"(?<=\d) -> (?=-?\d+\))")


def as_page(card: Card) -> Document:
    return _document(card, card_sections(card))


def as_picture(card: Card) -> Document:
    card = with_passages_in(card, PASSAGES_IN_A_PICTURE)
    return _document(card, [(title, _shortened(lines)) for title, lines in card_sections(card)])


def _shortened(lines: list[str]) -> list[str]:
    shown = [line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…" for line in lines]
    return shown[:LINES_IN_A_PICTURE] + ["…"] * (len(lines) > LINES_IN_A_PICTURE)


def _document(card: Card, sections: list[tuple[str, list[str]]]) -> Document:
    (_heading, happened), *others = sections
    entry = card.entry
    titled = (
        (title.rstrip(":"), _rules(card) if title == rules_title() else _lines(lines))
        for title, lines in others
    )
    return Document(
        _("Entry #{entry}", entry=entry.entry),
        " · ".join([*entry.warbands, written(entry.day)]),
        [*_lines(happened), *parts(titled)],
        card.checkpoint,
    )


def _lines(lines: list[str]) -> Iterator[Block]:
    for listed, run in groupby(lines, lambda line: line.startswith("- ")):
        said = [_RUNNING_TOTAL.sub(" → ", line) for line in run]
        yield from listing(line[2:] for line in said) if listed else (Block("text", line) for line in said)


def _rules(card: Card) -> Iterator[Block]:
    for rule in card.cited:
        yield from (Block("head", rule.title), Block("text", rule.text), Block("aside", rule.source))
        yield from (Block("note", paragraph) for paragraph in rule.paragraphs)
