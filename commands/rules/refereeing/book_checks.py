"""Figures of the book that contradict one another, or that another figure leaves without effect."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ledger.errors import InvalidInput
from ledger.model.inputs import InjuryRowIdle
from ledger.model.vocabulary import Characteristic, Fate
from ledger.text.language import _
from ledger.text.spelling import did_you_mean, quoted
from projections.battle.injury_table import IDLE_BESIDE, ROWS, fate_in, result_of, row_key
from projections.book.house import row_title
from projections.league.tallies import tally_kinds


def check_together(book: Mapping[str, Any], touched: Collection[str]) -> None:
    """`book` is as the entry would leave it. Only what the entry has `touched` is judged."""
    for each in Characteristic:
        floor, cap = f"floors.{each}", f"caps.{each}"
        if floor in book and cap in book and (floor in touched or cap in touched):
            low, high = (floor, cap) if each is Characteristic.FIGHT else (cap, floor)
            if book[low] > book[high]:
                why = _(
                    "{what}: the worst allowed, {floor}, is better than the best, {cap}.",
                    what=each.label,
                    floor=book[floor],
                    cap=book[cap],
                )
                raise _bad(floor if floor in touched else cap, why)
    _check_league(book, [key for key in touched if key in book])
    for row in _rows(touched):
        key, fate = row_key(row), fate_in(book, row)
        title = row_title(key)
        if fate is Fate.TABLE and row != result_of(row):
            raise _bad(f"{key}.outcome", _("{row}: a further table cannot lead to another.", row=title))
        if (fate is Fate.LASTING or f"{key}.lowers" in book) and f"{key}.lasting" not in book:
            raise _bad(f"{key}.lasting", _("{row}: the lasting injury needs a name.", row=title))


def _check_league(book: Mapping[str, Any], given: Collection[str]) -> None:
    kinds, rated = tally_kinds(book), any(key.startswith("rating.") for key in book)
    for key in given:
        section, _dot, rest = key.partition(".")
        if section == "underdog" and not rated:
            raise _bad(key, _("The underdog's bonus needs a rating. Give the rating's formula first."))
        if section == "tallies" and (name := rest.rpartition(".")[0]) not in kinds:
            why = _("Say first whom the tally {name} is kept for.", name=quoted(name))
            raise _bad(key, why + did_you_mean(name, kinds))


def idle_rows(book: Mapping[str, Any], touched: Collection[str]) -> Iterator[InjuryRowIdle]:
    rows = _rows(touched)
    for row in ROWS:
        key, fate = row_key(row), fate_in(book, row)
        held = [each for column in ("outcome", "misses", "lasting") if book.get(each := f"{key}.{column}")]
        if row != result_of(row) and fate_in(book, result_of(row)) is not Fate.TABLE:
            if held and (row in rows or f"{row_key(result_of(row))}.outcome" in touched):
                yield InjuryRowIdle(row, tuple(held))
        elif row in rows and fate:
            idle = tuple(each for each in held if each.rpartition(".")[2] in IDLE_BESIDE.get(fate, ()))
            if idle:
                yield InjuryRowIdle(row, idle, fate)


def _rows(keys: Collection[str]) -> list[int]:
    stems = {key.rpartition(".")[0] for key in keys}
    return [row for row in ROWS if row_key(row) in stems]


def _bad(key: str, why: str) -> InvalidInput:
    return InvalidInput(f"{key}: {why}", path=(key,), plain=why)
