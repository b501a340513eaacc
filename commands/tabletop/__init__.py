"""The rules of the game on the table, as pure functions. They know no campaign, only figures and dice."""

from collections.abc import Callable

from ledger.model.dice import Purpose
from ledger.model.rulings import Ruling

Roll = Callable[[Purpose], int]
Reading = Callable[[Ruling], str]
"""A ruling that is asked for is cited, so ask only where the answer matters."""
