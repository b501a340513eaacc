"""Narrowing the rulebook to a topic."""

from collections.abc import Callable
from string import ascii_lowercase

from attrs import astuple

from ledger.errors import InvalidInput
from ledger.text.language import LANGUAGES, _, speaking
from ledger.text.spelling import did_you_mean, fold, quoted
from projections.book.house import HouseRule
from projections.rulebook.views import AbilityLine, FixedReading, Rulebook, RuleLine, RulingLine, rulebook

Line = RuleLine | AbilityLine | RulingLine | FixedReading | HouseRule
_HOUSE = ("house", "house rules", "домашние", "домашние правила")


def about(book: Rulebook, topic: str) -> Rulebook:
    """What `topic` names in either language; failing that, whatever mentions it."""
    wanted = fold(topic)
    ids = _ids(lambda line: wanted in map(fold, _names(line))) or _ids(
        lambda line: wanted in fold(_words(line))
    )
    ids |= {line.id for line in book.house_rules if wanted in fold(_words(line)) or wanted in _HOUSE}
    ids |= {line.id for line in book.abilities if line.house_rule and wanted in fold(_words(line))}
    if not ids:
        named: list[Line] = [*book.abilities, *book.rulings]
        names = [name for line in named for name in _names(line)]
        raise InvalidInput(
            _("Nothing in the rules matches {topic}.", topic=quoted(topic)) + did_you_mean(topic, names)
        )
    return Rulebook(
        *(tuple(line for line in part if line.id in ids) for part in astuple(book, recurse=False))
    )


def _ids(matches: Callable[[Line], bool]) -> set[str]:
    found: set[str] = set()
    for language in LANGUAGES:
        with speaking(language):
            found |= {
                line.id for part in astuple(rulebook(None), recurse=False) for line in part if matches(line)
            }
    return found


def _names(line: Line) -> list[str]:
    match line:
        case AbilityLine():
            return [line.id.value, line.name]
        case RulingLine():
            return [line.id.value, line.row]
        case FixedReading() if line.id.startswith("A"):
            return [line.id, line.id.rstrip(ascii_lowercase)]
        case FixedReading():  # Its id is a plain word, which should find every mention.
            return []
    return [line.id]


def _words(line: Line) -> str:
    words = [value for value in astuple(line, recurse=False) if isinstance(value, str)]
    if isinstance(line, RulingLine):
        words += [f"{reading.id} {reading.meaning}" for reading in line.readings]
    return " ".join(words)
