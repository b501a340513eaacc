"""The house rules: those figures of the club's book that depart from the supplement, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from ledger.model.vocabulary import Characteristic, Fate, Outcome
from ledger.text.language import N_, _, ngettext
from ledger.text.spelling import capitalised
from projections.battle.injury_table import idle_keys
from projections.book.keys import PATTERNS, SECTIONS, pattern_of
from projections.book.view import key_in_words, row_in_words, value_in_words
from projections.warband.ranks import SUPPLEMENTS_FIGURES

SUPPLEMENT: dict[str, Any] = SUPPLEMENTS_FIGURES | {
    "injury.1.outcome": Fate.DEATH,
    "injury.2.outcome": Fate.SERIOUS,
}
"""What holds under these keys until the club writes something else."""
_BAN = next(each for each in PATTERNS if each.key.endswith(".banned"))
_PRICED = {
    "hire.price.novice": N_("a Novice"),
    "hire.price.skilled": N_("a Skilled officer"),
    "hire.price.veteran": N_("a Veteran"),
    "items.rapier.price": N_("a rapier"),
    "items.superior-rapier.price": N_("a superior rapier"),
}


@frozen
class HouseRule:
    id: str
    """Its key in the book, or what the keys of one injury row begin with."""
    topic: str
    text: str
    figures: dict[str, Any]


def departs(key: str, value: Any) -> bool:
    """Whether this figure is the club's own, and not a copy of the supplement or the base rulebook."""
    pattern = pattern_of(key)
    if value is None or pattern is None:
        return False
    if key in SUPPLEMENT:
        return bool(value != SUPPLEMENT[key])
    return pattern.house or (pattern.kind is Fate and value not in list(Outcome))


def house_rules(book: Mapping[str, Any]) -> tuple[HouseRule, ...]:
    """Those that apply. A figure of the injury table that does not count is left out."""
    idle = idle_keys(book)
    book = {key: value for key, value in book.items() if key not in idle}
    own = sorted(key for key, value in book.items() if departs(key, value))
    return tuple(rule for section in SECTIONS for rule in _of_section(section, own, book))


def _of_section(section: str, own: list[str], book: Mapping[str, Any]) -> Iterator[HouseRule]:
    keys, topic = [key for key in own if key.partition(".")[0] == section], _(SECTIONS[section])
    if section == "injury":
        for row in sorted({key.rpartition(".")[0] for key in keys}):
            figures = {key: value for key, value in book.items() if key.rpartition(".")[0] == row}
            yield HouseRule(row, topic, _row_in_words(row, book), figures)
        return
    for key in sorted(keys, key=_place):
        yield HouseRule(key, topic, capitalised(rule_in_words(key, book[key])), {key: book[key]})


def _place(key: str) -> tuple[str, int]:
    """The figures of one nation, ability or item stay together, in the order of the book."""
    return key.rpartition(".")[0], PATTERNS.index(pattern_of(key))


def rule_in_words(key: str, value: Any) -> str:
    """Of one figure that departs. It may follow a colon, so it need not begin with a capital."""
    shown = value_in_words(key, value).rstrip(".")
    if value is True and (path := _BAN.path_of(key)):
        return _("{ability} is banned.", ability=row_in_words(_BAN, path))
    if key not in SUPPLEMENT:
        return f"{key_in_words(key)}: {shown}."
    usual = value_in_words(key, SUPPLEMENT[key])
    if key in _PRICED:
        return _("{what} costs {price}, not {usual}.", what=_(_PRICED[key]), price=shown, usual=usual)
    return _("{what}: {figure}, not {usual}.", what=key_in_words(key), figure=shown, usual=usual)


def _row_in_words(row: str, book: Mapping[str, Any]) -> str:
    outcome, misses, lasting, lowers = (
        book.get(f"{row}.{column}") for column in ("outcome", "misses", "lasting", "lowers")
    )
    outcome = outcome or SUPPLEMENT.get(f"{row}.outcome")
    parts = [Fate(outcome).label] if outcome else []
    if lasting:
        parts.append(f"{lasting} ({Characteristic(lowers).label} -1)" if lowers else lasting)
    if misses:
        parts.append(ngettext("{n} game to miss", "{n} games to miss", misses))
    return f"{row_title(row)}: {', '.join(parts) or _('no games to miss')}."


def row_title(row: str) -> str:
    """Of `injury.2`, or of `injury.2.table.5`."""
    result, *further = row.split(".")[1::2]
    if further:
        return _("Result {result}, further die {face}", result=result, face=further[0])
    return _("Result {result}", result=result)
