"""What the supplement says of the injury table, and where the club's book leaves it blank."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from ledger.model.vocabulary import Outcome

DEATH, SERIOUS_WOUND, TOP_RESULT = 1, 2, 6


def after_surgery(rolled: int) -> int:
    """The result once the Surgeon has succeeded."""
    return rolled + 1


@frozen
class BookGaps:
    """For each figure of an injury, the faces of the injury die after which a person may have to give it."""

    outcome: tuple[int, ...]
    misses: tuple[int, ...]
    lasting: tuple[int, ...]


def grave_faces(book: Mapping[str, Any], *, treatable: bool) -> tuple[int, ...]:
    """The faces that may end in death or a serious wound, as far as the book tells."""

    def grave(result: int) -> bool:
        return result <= SERIOUS_WOUND or book.get(f"injury.{result}.outcome") in (None, Outcome.SERIOUS)

    return tuple(
        face
        for face in range(DEATH, TOP_RESULT + 1)
        if grave(face) or (treatable and face < TOP_RESULT and grave(after_surgery(face)))
    )


def book_gaps(book: Mapping[str, Any], *, treatable: bool) -> BookGaps:
    def faces_leading_to(results: set[int]) -> tuple[int, ...]:
        return tuple(
            face
            for face in range(DEATH, TOP_RESULT + 1)
            if face in results or (treatable and after_surgery(face) in results)
        )

    survived = range(SERIOUS_WOUND, TOP_RESULT + 1)
    hurt = {each for each in survived if book.get(f"injury.{each}.outcome") != Outcome.RECOVERED}
    unknown = {each for each in survived if each != SERIOUS_WOUND and f"injury.{each}.outcome" not in book}
    uncounted = {each for each in hurt if f"injury.{each}.misses" not in book}
    return BookGaps(faces_leading_to(unknown), faces_leading_to(unknown | uncounted), faces_leading_to(hurt))
