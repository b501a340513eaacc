"""Distances on the table. They are kept as decimal text, so that 0.1 inches is stored exactly."""

import re
from decimal import Decimal
from typing import Annotated, Any

from attrs import frozen

from commands.engine.fields import Name, Reads, ask
from ledger.errors import InvalidInput
from ledger.text.language import N_, _
from ledger.text.spelling import quoted

MOST_FIGHTERS = 40
_INCHES = re.compile(r'(\d{1,3}(?:[.,]\d{1,3})?|[.,]\d{1,3})\s*"?', re.ASCII)


def _read_inches(value: Any) -> str:
    typed = type(value) in (str, float) or (type(value) is int and abs(value) < 1000)
    if not (typed and (found := _INCHES.fullmatch(str(value).strip()))):
        raise InvalidInput(
            _("{text} is not a distance. Give inches below 1000, as 3, 0.5 or 0,5.", text=quoted(value))
        )
    return format(Decimal(found[1].replace(",", ".")).normalize(), "f")


Inches = Annotated[str, Reads(_read_inches)]


@frozen(kw_only=True)
class Measured:
    name: Name = ask(N_("Who it is."))
    distance: Inches = ask(N_("How far away he is, in inches."))

    @property
    def inches(self) -> Decimal:
        return Decimal(self.distance)
