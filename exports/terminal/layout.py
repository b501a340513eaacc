"""Laying text out for a terminal. click drops the colours where the output is not one."""

import textwrap
from collections.abc import Collection, Sequence

from click import style, unstyle

WIDTH = 100


def bold(text: str) -> str:
    return style(text, bold=True)


def dim(text: str) -> str:
    return style(text, dim=True)


def columns(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Rows with their cells aligned. `right` are the indexes of the columns of figures."""
    widths = [max(len(unstyle(cell)) for cell in column) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        space = " " * (widths[index] - len(unstyle(cell)))
        return space + cell if index in right else cell + space

    return ["  ".join(padded(index, cell) for index, cell in enumerate(row)).rstrip() for row in rows]


def hanging(lead: str, lines: Sequence[str]) -> str:
    """`lines`, wrapped, with `lead` before the first and the rest indented to match."""
    indent = " " * len(unstyle(lead))
    wrapped = [
        part
        for line in lines
        for paragraph in line.split("\n")
        for part in textwrap.wrap(
            paragraph, max(WIDTH - len(indent), 40), break_on_hyphens=False, break_long_words=False
        )
    ]
    return lead + f"\n{indent}".join(wrapped)
