"""One filled cell, and the plain values that it can hold."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from commands.engine.fields import between
from ledger.errors import InvalidInput
from ledger.text.language import _
from ledger.text.spelling import fold, quoted

T = TypeVar("T")
_WHOLE = re.compile(r"([-+]?(?:\d{1,15}|\d{1,3}(?: \d{3}){1,4}))(?:[.,]00?)?", re.ASCII)
_YES = {"yes", "y", "true", "1", "1.0", "x", "*", "+", "✓", "captain", "да", "д", "истина", "х", "капитан"}
_NO = {"no", "n", "false", "0", "0.0", "нет", "н", "ложь"}


class Cell(NamedTuple):
    row: int
    column: int
    text: str
    fault: str | None = None
    """Why it cannot be used as a value: it is a formula, a date or an error."""
    page: str = ""

    @property
    def address(self) -> str:
        from openpyxl.utils import get_column_letter

        return f"{quoted(self.page) + '!' if self.page else ''}{get_column_letter(self.column)}{self.row}"

    def wrong(self, message: str) -> InvalidInput:
        return InvalidInput(_("Cell {cell}: {message}", cell=self.address, message=message))

    def read(self, reader: Callable[[str], T]) -> T:
        if self.fault:
            raise self.wrong(_(self.fault))
        try:
            return reader(self.text)
        except InvalidInput as error:
            raise self.wrong(error.message) from None


def whole(text: str) -> int:
    """It refuses 1.000 and 1,000, which are one in some countries and a thousand in others."""
    if match := _WHOLE.fullmatch(" ".join(text.replace("−", "-").split())):
        return int(match[1].replace(" ", ""))
    raise InvalidInput(_("{text} is not a whole number. Write it in plain digits.", text=quoted(text)))


def positive(text: str) -> int:
    return int(between(1).read(whole(text)))


def target(text: str) -> int:
    return whole(text.removesuffix("+"))


def yes_or_no(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise InvalidInput(_("{text} is neither yes nor no.", text=quoted(text)))
    return fold(text) in _YES
