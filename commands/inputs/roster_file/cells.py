"""One filled cell, and the plain values that it can hold."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from commands.engine.fields import between
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import fold, quoted

_WHOLE = re.compile(r"([-+]?(?:\d{1,15}|\d{1,3}(?: \d{3}){1,4}))(?:[.,]00?)?", re.ASCII)
_UNIT = re.compile(
    r"(?<=\d) ?(?:gold|gp|g|coins|xp|men|sailors|guns|games?|pcs|зол\w*|монет\w*|чел\w*|матрос\w*|пуш\w*"
    r"|игр[аы]?|шт)\.?$",
    re.IGNORECASE,
)
_YES = {
    "yes",
    "y",
    "true",
    "1",
    "1.0",
    "x",
    "*",
    "+",
    "✓",
    "✔",
    "★",
    "v",
    "captain",
    "да",
    "д",
    "истина",
    "х",
    "капитан",
}
_NO = {"no", "n", "false", "0", "0.0", "нет", "н", "ложь"}


class Cell(NamedTuple):
    row: int
    column: int
    text: str
    fault: str | None = None
    """Why it cannot be used as a value: it is a date, an error or a formula that was never worked out."""
    page: str = ""
    """The sheet's name, if the workbook has several."""
    struck: bool = False
    hidden: bool = False
    height: int = 1
    width: int = 1
    """Both exceed 1 only if it is merged."""
    tally: str | None = None
    """Its heading, if that is the name of the tally that it counts."""

    @property
    def place(self) -> tuple[str, int, int]:
        return self.page, self.row, self.column

    @property
    def coordinate(self) -> str:
        letters, number = "", self.column
        while number:
            number, letter = divmod(number - 1, len(ascii_uppercase))
            letters = ascii_uppercase[letter] + letters
        return f"{letters}{self.row}"

    @property
    def key(self) -> str:
        """As a spreadsheet would refer to it."""
        return f"{self.page}!{self.coordinate}" if self.page else self.coordinate

    @property
    def address(self) -> str:
        return f"{quoted(self.page)}!{self.coordinate}" if self.page else self.coordinate


Row = list[Cell]


class Page(NamedTuple):
    name: str
    rows: list[Row]
    asides: Sequence[tuple[Cell, str]] = ()
    """What cells hold beside their values, such as comments, each with the reason that it is not read."""
    hidden: bool = False


def whole(text: str) -> int:
    """It refuses 1.000 and 1,000, which are one in some countries and a thousand in others."""
    if match := _WHOLE.fullmatch(" ".join(text.replace("−", "-").split())):
        return int(match[1].replace(" ", ""))
    raise InvalidInput(_("{text} is not a whole number. Write it in plain digits.", text=quoted(text)))


def amount(text: str) -> int:
    """A number that may be followed by its unit."""
    return whole(_UNIT.sub("", text) if len(text) < 80 else text)


def positive(text: str) -> int:
    return int(between(1).read(whole(text)))


def target(text: str) -> int:
    return whole(text.removesuffix("+"))


def yes_or_no(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise InvalidInput(_("{text} is neither yes nor no.", text=quoted(text)))
    return fold(text) in _YES
