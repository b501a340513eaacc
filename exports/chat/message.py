"""Plain text that fits in one chat message."""

from collections.abc import Sequence

LONGEST_MESSAGE = 4_095
"""Counted in UTF-16 units, as chat programs count."""


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _cut(line: str, longest: int) -> str:
    return line if len(line) <= longest else line[: longest - 1] + "…"


def one_message(sections: Sequence[Sequence[str]], ending: str, shortest: int = 200) -> str:
    """Long lines are cut first, to about `shortest`, then the longest sections. `ending` stays whole."""
    kept = [list(section) for section in sections if section]
    longest, most = LONGEST_MESSAGE, max(map(len, kept), default=0)
    while True:
        shown = (
            [_cut(line, longest) for line in lines[:most]] + ["…"] * (len(lines) > most) for lines in kept
        )
        text = "\n\n".join([*map("\n".join, shown), ending])
        if length(text) <= LONGEST_MESSAGE:
            return text
        if longest > shortest:
            longest = longest * 3 // 4
        elif most > 1:
            most = min(most - 1, most * 9 // 10)
        else:
            kept.pop()
