"""The figures of the club's book, read from the keys and values that a person gave."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Annotated, Any

from commands.engine.field_words import CALLED, is_missing
from commands.engine.fields import (
    Name,
    NewName,
    Points,
    Rarity,
    Reads,
    between,
    list_of,
    read_as,
    read_name,
    read_text,
    repeated_field,
)
from commands.engine.house_names import among, any_name
from commands.inputs.passage import read_passage
from ledger.errors import InvalidInput
from ledger.model.holdings import known_name
from ledger.model.vocabulary import HOUSE_SECTIONS, Ability, Nation, without_house_mark
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, fold, quoted, yes_or_no
from projections.book.keys import NAME, PATTERNS, RULE, TERM_SLOTS, Pattern, is_passage

LONGEST_TERM = 60


def read_term_name(pattern: Pattern, typed: str) -> str:
    """The club's own name as it is spelt. A term of the supplement can only be banned, and goes by its id."""
    name = read_as(NewName, read_name(without_house_mark(typed)))
    term = HOUSE_SECTIONS[pattern.parts[0]].meant_by(name)
    if term and pattern.parts[-1] == "banned":
        return term.value
    if term and not term.came_later:
        message = _(
            "{name} would be taken for the supplement's {term}, which the book cannot redefine. "
            "Give yours another name.",
            name=quoted(name),
            term=quoted(term.label),
        )
        raise InvalidInput(message)
    if len(name) > LONGEST_TERM or re.search("[,;]", name) or not any(map(str.isalpha, name)):
        message = _(
            "{name} cannot name a nation or an ability. "
            "A name has a letter, no comma or semicolon, and at most {n} characters.",
            name=quoted(name),
            n=LONGEST_TERM,
        )
        raise InvalidInput(message)
    return name


MOST_FIGURES = 10_000
LONGEST_KEY = 300
LONGEST_REMINDER = 500
DEEPEST = {each.parts[0]: len(each.parts) for each in sorted(PATTERNS, key=lambda each: len(each.parts))}
"""By section, the most parts that a key has."""
_NUMBER = re.compile(r"-?\d{1,18}\+?", re.ASCII)


def read_figures(given: Any) -> dict[str, Any]:
    """By key, from an object with dotted or nested keys, a "key=value" text, or a list of those."""
    figures: dict[str, Any] = {}
    seen: set[str] = set()
    for each in given if isinstance(given, list | tuple) else [given]:
        pairs = [_pair(each)] if isinstance(each, str) else _flattened(read_as(dict[str, Any], each))
        for typed, value in pairs:
            key, pattern = read_key(typed)
            if fold(key) in seen:
                raise repeated_field(key)
            seen.add(fold(key))
            figures[key] = _value(key, pattern, value)
            if len(figures) > MOST_FIGURES:
                raise InvalidInput(_("One entry takes at most {n} figures.", n=MOST_FIGURES))
    return figures


def read_key(typed: str) -> tuple[str, Pattern]:
    """In lower case but for a name, with ids for terms. `stored_key` then folds the name of a thing."""
    text = read_text(typed, LONGEST_KEY)
    for pattern in PATTERNS:
        if fold(text.partition(".")[0]) == pattern.parts[0] and (path := pattern.split(text)):
            key = ".".join(map(_stored_part, pattern.parts, path))
            if pattern.path_of(key) and pattern.parts[0] in HOUSE_SECTIONS:
                return pattern.key.replace(NAME, read_term_name(pattern, path[1])), pattern
            if pattern.path_of(key) and pattern.parts[0] == "tallies":
                return pattern.key.replace(NAME, read_name(path[1])), pattern
            if pattern.path_of(key):
                return key, pattern
    name = text.partition(".")[2].rpartition(".")[0] or text.partition(".")[2] or "name"
    known = [".".join(path) for pattern in PATTERNS for path in pattern.fixed_paths()]
    known += [pattern.key.replace(NAME, name) for pattern in PATTERNS if NAME in pattern.key]
    raise InvalidInput(_("The book has no key {key}.", key=quoted(text)) + did_you_mean(text, known))


def _stored_part(slot: str, typed: str) -> str:
    if slot == NAME:
        return known_name(read_name(typed))
    if slot == RULE:
        return ability.value if (ability := Ability.named(typed)) else typed.strip().upper()
    term = TERM_SLOTS[slot].named(typed) if slot in TERM_SLOTS else None
    return term.value if term else re.sub("[- ]", "_", fold(typed))


def _flattened(table: dict[Any, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        section = fold((*path, str(key))[0].partition(".")[0])
        if isinstance(value, dict) and len(path) + 1 < max(DEEPEST.get(section, 0), 3):
            yield from _flattened(value, (*path, str(key)))
        else:
            yield ".".join((*path, str(key))), value


def _pair(typed: str) -> tuple[str, Any]:
    text = typed if is_passage(typed) else read_text(typed)  # Its own reader clears what a PDF leaves.
    if "=" not in text:
        raise InvalidInput(_("{text} is not a figure. Write it as founding.gold=300.", text=quoted(text)))
    # A name in the key may itself hold the sign.
    for sign in re.finditer("=", text[: LONGEST_KEY + 1]):
        with suppress(InvalidInput):
            key, pattern = read_key(text[: sign.start()])
            return key, _from_text(pattern, text[sign.end() :].strip())
    return text.partition("=")[::2]


def _from_text(pattern: Pattern, text: str) -> Any:
    """Text that is not of the kind stays text, for the value's own check to report."""
    if pattern.kind == "ascending":
        return [_number(each) for each in re.findall(r"[^\s,;\[\]]+", text)]
    if pattern.kind == "flag":
        return yes_or_no(text)
    return _number(text) if pattern.kind == "number" else text


def _number(text: str) -> int | str:
    return int(text.rstrip("+")) if _NUMBER.fullmatch(text) else text


def _value(key: str, pattern: Pattern, value: Any) -> Any:
    if pattern.many:
        return _terms(key, pattern, value)
    read = read_as(_type_of(pattern), value, key)
    if pattern.kind != "ascending":
        return str(read) if isinstance(read, str) else read
    if not read or any(first >= second for first, second in pairwise(read)):
        raise InvalidInput(
            _("{key} needs a list of numbers, each larger than the one before.", key=key),
            plain=_("It needs a list of numbers, each larger than the one before."),
        )
    return list(read)


def _terms(key: str, pattern: Pattern, value: Any) -> list[str]:
    """A list, or one text with commas. Whether a nation is the club's own is checked when it is written."""
    typed = re.split("[,;]", read_text(value)) if isinstance(value, str) else value
    kind: Any = Annotated[tuple[str, ...], list_of(pattern.kind, longest=100)]
    with any_name() if pattern.kind is Nation else among(list):
        terms = read_as(kind, typed, key)
    if not terms:
        raise InvalidInput(_("{key} is an empty list. To have none, leave it out or forget it.", key=key))
    return list({fold(term): str(term) for term in terms}.values())


def _read_reminder(value: Any) -> str:
    if text := " ".join(read_text(value, LONGEST_REMINDER).split()):
        return text
    raise InvalidInput(_("It must not be empty."), plain=is_missing(CALLED["text"]))


@cache
def _type_of(pattern: Pattern) -> Any:
    number: Any = Annotated[int, between(pattern.low, pattern.high)]
    types: dict[Any, Any] = {
        "number": number,
        "ascending": Annotated[tuple[int, ...], list_of(number, or_one=True)],
        "points": Points,
        "flag": bool,
        "name": Name,
        "text": Annotated[str, Reads(_read_reminder)],
        "passage": Annotated[str, Reads(read_passage)],
        "rarity": Rarity,
    }
    return types.get(pattern.kind, pattern.kind)
