"""How a warband came by its gold, its Luck and its captain."""

from datetime import date

from attrs import field, frozen

from ledger.events import RuleWaived, Stamp
from ledger.model.vocabulary import Source
from ledger.model.warband import CaptainAppointed, CaptainLost, GoldMoved, LuckMoved
from ledger.text.language import N_, _
from ledger.value import NOT_IN_JSON
from projections.narration import Narrator
from projections.replay.history import Moment
from projections.warband.reasons import grounds, reason

_BY_HAND = {"gain": N_("gained"), "spend": N_("spent"), "lose": N_("lost")}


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
    cause: str = field(default="", metadata=NOT_IN_JSON)
    battle: str | None = None
    irregular: bool = False

    @property
    def tag(self) -> str:
        """How it moved or where the figure is from, and in which battle."""
        how = _(_BY_HAND[self.cause]) if self.cause in _BY_HAND else self.source.label
        return f"{how} · {self.battle}" if self.battle else how

    @property
    def marks(self) -> list[str]:
        said = [_("Irregular: recorded against a rule.")] if self.irregular else []
        return [*said, _("Restated by #{entry}.", entry=self.restated_in)] if self.restated_in else said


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
    irregular: bool = False

    @property
    def marks(self) -> list[str]:
        return [_("Irregular: recorded against a rule.")] if self.irregular else []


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
                    stamp.number,
                    stamp.day,
                    moved.change,
                    balance,
                    why,
                    more,
                    moved.source,
                    restated_in,
                    cause=moved.cause if kind is LuckMoved else "",
                    battle=moment.name(stamp.battle) if stamp.battle else None,
                    irregular=_is_irregular(moment, stamp),
                )
            )
    return Statement(moment.name(warband), of, getattr(moment.warband(warband), of), tuple(lines))


def _is_irregular(moment: Moment, stamp: Stamp) -> bool:
    """The waiver lies on the stream of the entry's subject, which may be another warband's officer."""
    versions = (each for each in moment.history.story.versions(stamp.number) if each.entry == stamp.entry)
    return any(type(event.fact) is RuleWaived for version in versions for event in version.events)


def succession(moment: Moment, warband: str) -> Succession:
    narrator, captain = Narrator(moment.name), moment.warband(warband).captain
    lines = [
        SuccessionLine(
            event.stamp.number,
            event.stamp.day,
            " ".join(narrator.sentences(event)),
            _is_irregular(moment, event.stamp),
        )
        for event in moment.events(warband)
        if isinstance(event.fact, CaptainAppointed | CaptainLost)
    ]
    return Succession(moment.name(warband), moment.name(captain) if captain else None, tuple(lines))
