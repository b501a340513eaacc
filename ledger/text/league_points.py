"""League points as people write them. They come in halves, and may be negative."""

from ledger.text.language import _


def points_in_words(points: float, *, signed: bool = False) -> str:
    """Such as "3", "2.5" or "−1". In Russian a half is "2,5"."""
    whole, half = divmod(abs(points), 1)
    figure = _("{whole}.5", whole=int(whole)) if half else str(int(whole))
    return ("−" if points < 0 else "+" if signed and points else "") + figure
