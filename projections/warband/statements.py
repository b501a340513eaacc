"""How a warband came by its gold, its Luck and its captain."""

from datetime import date

from attrs import frozen

from ledger.model.vocabulary import Source
from ledger.model.warband import CaptainAppointed, CaptainLost, GoldMoved, LuckMoved
from projections.narration import Narrator
from projections.replay.history import Moment
from projections.warband.reasons import grounds, reason


@frozen
class StatementLine:
    entry: int
    day: date
    change: int
    balance: int
    reason: str
    grounds: tuple[str, ...]
    source: Source
    restated_in: int | None
    """The correction or ruling that last rewrote the entry."""


@frozen
class Statement:
    warband: str
    of: str
    total: int
    lines: tuple[StatementLine, ...]


@frozen
class SuccessionLine:
    entry: int
    day: date
    reason: str


@frozen
class Succession:
    warband: str
    captain: str | None
    lines: tuple[SuccessionLine, ...]


def statement(moment: Moment, warband: str, of: str) -> Statement:
    """`of` is "gold" or "luck"."""
    kind = GoldMoved if of == "gold" else LuckMoved
    lines, balance = [], 0
    for event in moment.events(warband):
        moved, stamp = event.fact, event.stamp
        if isinstance(moved, GoldMoved | LuckMoved) and type(moved) is kind:
            balance += moved.change
            why, more = reason(moved, moment.name), tuple(grounds(moved, moment.name))
            restated_in = stamp.entry if stamp.entry != stamp.number else None
            lines.append(
                StatementLine(
                    stamp.number, stamp.day, moved.change, balance, why, more, moved.source, restated_in
                )
            )
    return Statement(moment.name(warband), of, getattr(moment.warband(warband), of), tuple(lines))


def succession(moment: Moment, warband: str) -> Succession:
    narrator, captain = Narrator(moment.name), moment.warband(warband).captain
    lines = [
        SuccessionLine(event.stamp.number, event.stamp.day, " ".join(narrator.sentences(event)))
        for event in moment.events(warband)
        if isinstance(event.fact, CaptainAppointed | CaptainLost)
    ]
    return Succession(moment.name(warband), moment.name(captain) if captain else None, tuple(lines))
