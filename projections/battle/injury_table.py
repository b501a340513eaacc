"""What the supplement says of the injury table, what the club's book says, and where that is blank.

A row is known by its result, from 1 to 6. One of a further table has two digits: 25 is a 2, and then a 5.
"""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from ledger.model.vocabulary import Fate, Outcome

DEATH, SERIOUS_WOUND, TOP_RESULT = 1, 2, 6
SURGEON_NEEDS = DODGER_NEEDS = 5
FACES = range(DEATH, TOP_RESULT + 1)
SUPPLEMENTS_ROWS = {DEATH: Fate.DEATH, SERIOUS_WOUND: Fate.SERIOUS}
IDLE_BESIDE: dict[Fate | None, tuple[str, ...]] = {
    Fate.RECOVERED: ("misses", "lasting", "lowers"),
    Fate.DEATH: ("misses", "lasting", "lowers"),
    Fate.TABLE: ("misses", "lasting", "lowers"),
    Fate.CAPTURE: ("lasting", "lowers"),
}
"""The columns of a row that its outcome leaves without effect."""


def further_row(result: int, face: int) -> int:
    return result * 10 + face


ROWS = tuple(row for result in FACES for row in (result, *(further_row(result, face) for face in FACES)))


def result_of(row: int) -> int:
    return row // 10 or row


def further_face(row: int) -> int | None:
    return row % 10 if row > TOP_RESULT else None


def row_key(row: int) -> str:
    """What its keys in the book begin with."""
    return f"injury.{row}" if row <= TOP_RESULT else f"injury.{result_of(row)}.table.{further_face(row)}"


def fate_in(book: Mapping[str, Any], row: int) -> Fate | None:
    """The book's, else the supplement's. None where both are silent."""
    written = book.get(f"{row_key(row)}.outcome")
    return Fate(written) if written else SUPPLEMENTS_ROWS.get(row)


def is_house_row(book: Mapping[str, Any], row: int) -> bool:
    if row in SUPPLEMENTS_ROWS:
        return fate_in(book, row) is not SUPPLEMENTS_ROWS[row]
    return row > TOP_RESULT or fate_in(book, row) not in (None, *Outcome)


def idle_keys(book: Mapping[str, Any]) -> set[str]:
    """The figures that do not count: their row means something else, or no roll leads to it."""
    idle = set()
    for row in ROWS:
        fate, columns = fate_in(book, row), ("outcome", "misses", "lasting", "lowers")
        is_reached = row == result_of(row) or fate_in(book, result_of(row)) is Fate.TABLE
        idle |= {f"{row_key(row)}.{each}" for each in (IDLE_BESIDE.get(fate, ()) if is_reached else columns)}
    return idle & book.keys()


def fixed_fate(book: Mapping[str, Any], row: int) -> Fate | None:
    """That of a row whose meaning no entry can give: one of the supplement's, or of the club's own."""
    return fate_in(book, row) if row in SUPPLEMENTS_ROWS or is_house_row(book, row) else None


def is_grave(row: int, fate: Fate | None) -> bool:
    """Whether a Dodger may roll. On a 1 or a 2, a lasting injury or a table is the serious wound's own."""
    in_its_place = row in SUPPLEMENTS_ROWS and fate in (Fate.LASTING, Fate.TABLE)
    return in_its_place or fate in (Fate.DEATH, Fate.SERIOUS)


def after_surgery(rolled: int) -> int:
    """The result once the Surgeon has succeeded."""
    return rolled + 1


@frozen
class BookGaps:
    """For each figure of an injury, the faces of the injury die after which a person may have to give it."""

    outcome: tuple[int, ...]
    misses: tuple[int, ...]
    lasting: tuple[int, ...]


def faces_leading_to(results: set[int], *, treatable: bool) -> tuple[int, ...]:
    return tuple(face for face in FACES if face in results or (treatable and after_surgery(face) in results))


def results_meaning(book: Mapping[str, Any], *fates: Fate | None) -> set[int]:
    return {result for result in FACES if fate_in(book, result) in fates}


def grave_faces(book: Mapping[str, Any], *, treatable: bool) -> tuple[int, ...]:
    """The faces that may end in death or a serious wound, as far as the book tells."""
    known = {result for result in FACES if is_grave(result, fate_in(book, result))}
    return faces_leading_to(known | results_meaning(book, None, Fate.TABLE), treatable=treatable)


def worst_face(book: Mapping[str, Any]) -> int:
    """The one after which a Surgeon and a Dodger are the most sure to be asked for their dice."""
    spared = results_meaning(book, Fate.RECOVERED, Fate.CAPTURE)
    return min(FACES, key=lambda face: (not is_grave(face, fate_in(book, face)), face in spared))


def book_gaps(book: Mapping[str, Any], *, treatable: bool) -> BookGaps:
    hurt, unknown = results_meaning(book, None, Fate.WOUNDED, Fate.SERIOUS), results_meaning(book, None)
    uncounted = {each for each in hurt if f"injury.{each}.misses" not in book}
    gaps = (unknown, unknown | uncounted, hurt)
    return BookGaps(*(faces_leading_to(results, treatable=treatable) for results in gaps))
