"""What a gain or a loss of Luck comes to. The rule records this, and the prisoners' view foretells it."""

from typing import Any, NamedTuple, Protocol

from ledger.model.officer import Officer
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import Ability, Status
from projections.replay.world import Reader

SURRENDER_LUCK = 1
ARISTOCRATS_BONUS = 1


class ClubRules(Protocol):
    """A `Run` is one, and cites what it is asked. So ask only where the answer can matter."""

    def reading(self, ruling: Ruling, /) -> str: ...

    def figure(self, key: str, /) -> Any: ...


class RulesInForce:
    """For a view, which cites nothing."""

    def __init__(self, reader: Reader) -> None:
        self._campaign = reader.campaign

    def reading(self, ruling: Ruling) -> str:
        return self._campaign.reading(ruling)

    def figure(self, key: str) -> Any:
        return self._campaign.book.get(key)


class Bounded(NamedTuple):
    change: int
    shortfall: int
    """The points that the floor kept from being taken, or the cap from being added."""


def bounded(rules: ClubRules, luck: int, due: int) -> Bounded:
    """How far a warband that has `luck` moves when `due` points come its way."""
    change = due
    if due < 0 and luck + due < 0 and rules.reading(Ruling.LUCK_FLOOR) == "zero":
        change = -max(luck, 0)
    if due > 0 and (cap := rules.figure("luck.cap")) is not None:
        change = min(due, max(cap - luck, 0))
    return Bounded(change, abs(due - change))


def doubler(reader: Reader, rules: ClubRules, warband: str, cause: str) -> Officer | None:
    """An Aristocrat doubles every loss, even while he is wounded or a captive."""
    aristocrats = [man for man in reader.roster(warband) if man.ability is Ability.ARISTOCRAT]
    aristocrat = min(aristocrats, key=lambda man: bool(man.gone), default=None)
    if aristocrat is None or aristocrat.gone is Status.DISMISSED:
        return None
    if aristocrat.gone and rules.reading(Ruling.DOUBLING_AFTER_DEATH) == "ends":
        return None
    if cause == "spend" and rules.reading(Ruling.SPENDING_LUCK) == "single":
        return None
    return aristocrat


def award_for(terms: str) -> str:
    """The book's key for freeing a man as a plain `prisoner`, for a `ransom` or in a `swap`."""
    return f"luck.{terms}"
