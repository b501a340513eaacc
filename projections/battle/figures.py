"""A battle's figures: result, casualties, captures, injuries, loot, XP and Luck. No shopping or hiring."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.events import Event
from ledger.model.battle import BattleBegan, BattleEnded, SideAdded
from ledger.model.confirmation import BattleFigure
from ledger.model.officer import InjuryResolved, OfficerCaptured, OfficerDied, OfficerFreed, XpGained
from ledger.model.roster import InjuryLasted
from ledger.model.warband import GoldMoved, LuckMoved

KINDS = (
    *("side", "won", "drawn", "soldiers-won", "surrendered"),
    *("out", "rescued", "captured", "injury", "misses", "lasting", "died"),
    *("loot", "treasurer", "compensation-paid", "compensation-received"),
    *("luck-gain", "luck-spend", "luck-lose", "luck-surrender", "xp"),
)
_SUMMED = frozenset(KINDS[KINDS.index("loot") :])
_LUCK = {
    "gain": "gain",
    "spend": "spend",
    "lose": "lose",
    "surrender": "surrender",
    "surrender-bonus": "surrender",
}


def figures_of(events: Iterable[Event]) -> tuple[BattleFigure, ...]:
    """`events` are those of one battle and its aftermath. The order of typing makes no difference."""
    figures: list[BattleFigure] = []
    sums: Counter[tuple[str, str, str | None]] = Counter()
    for figure in (figure for event in events for figure in _figures(event)):
        if figure.kind in _SUMMED:
            sums[figure.kind, figure.subject, figure.other] += figure.amount
        else:
            figures.append(figure)
    figures += [BattleFigure(kind, subject, n, other) for (kind, subject, other), n in sums.items() if n]
    return tuple(sorted(figures, key=lambda figure: KINDS.index(figure.kind)))


def are_same(first: Iterable[BattleFigure], second: Iterable[BattleFigure]) -> bool:
    return Counter(first) == Counter(second)


def _figures(event: Event) -> Iterator[BattleFigure]:
    subject = event.originator_id
    match event.fact:
        case BattleBegan(sides=sides):
            yield from (BattleFigure("side", side.warband) for side in sides)
        case BattleEnded() | SideAdded() as result:
            yield from (BattleFigure("won", winner) for winner in result.winners)
            if result.draw:
                yield BattleFigure("drawn", subject)
            if type(result) is BattleEnded and result.soldiers_won:
                yield BattleFigure("soldiers-won", subject)
            for each in result.surrenders:
                yield BattleFigure("surrendered", each.by, int(each.compensated), each.to)
            yield from (BattleFigure("out", officer) for officer in result.out)
        case GoldMoved(cause="loot" | "treasurer" as cause, change=change):
            yield BattleFigure(cause, subject, change)
        case GoldMoved(cause="compensation-paid" | "compensation-received" as cause) as moved:
            yield BattleFigure(cause, subject, abs(moved.change), moved.subject)
        case LuckMoved(cause=cause, change=change) if cause in _LUCK:
            yield BattleFigure(f"luck-{_LUCK[cause]}", subject, change)
        case _:
            yield from _of_an_officer(event)


def _of_an_officer(event: Event) -> Iterator[BattleFigure]:
    officer = event.originator_id
    match event.fact:
        case OfficerFreed(cause="rescued"):
            yield BattleFigure("rescued", officer)
        case OfficerCaptured(captor=captor):
            yield BattleFigure("captured", officer, other=captor)
        case InjuryResolved(result=result, outcome=outcome, misses=misses):
            yield BattleFigure("injury", officer, result, detail=outcome.value if outcome else None)
            if misses:
                yield BattleFigure("misses", officer, misses)
        case InjuryLasted(injury=injury):
            yield BattleFigure("lasting", officer, detail=f"{injury.lowers or ''}/{injury.name}")
        case OfficerDied(cause="wounds"):
            yield BattleFigure("died", officer)
        case XpGained(gain=gain):
            yield BattleFigure("xp", officer, gain)
