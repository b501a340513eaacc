"""League points as people write them. They come in halves, and may be negative."""

import re

from ledger.text.language import _

_TYPED = re.compile(
    r"(?:(?P<minus>[-−–])|\+)? ?(?P<whole>[0-9]{1,18})?(?:[.,]00?|(?P<half>[.,]50?| ?½|(?: |(?<![0-9]))1/2))?"
)


def points_in_words(points: float, *, signed: bool = False) -> str:
    """Such as "3", "2.5" or "−1". In Russian a half is "2,5"."""
    whole, half = divmod(abs(points), 1)
    figure = _("{whole}.5", whole=int(whole)) if half else str(int(whole))
    return ("−" if points < 0 else "+" if signed and points else "") + figure


def from_halves(halves: float) -> float:
    """A whole number of points is an `int`, so that JSON has 3 and not 3.0."""
    return int(halves) // 2 if halves % 2 == 0 else halves / 2


def points_typed(text: str) -> float | None:
    """From "3", "-1", "−1", "0.5", "0,5", "½", "1½" or "1 1/2". None for anything else."""
    found = _TYPED.fullmatch(text.strip())
    if not found or not (found["whole"] or found["half"]):
        return None
    halves = 2 * int(found["whole"] or 0) + bool(found["half"])
    return from_halves(-halves if found["minus"] else halves)
