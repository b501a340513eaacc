"""A battle's figures, as the lines of its slip give them, and whether a confirmation still covers them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from ledger.events import Event
from ledger.model.confirmation import BattleConfirmed, BattleFigure
from ledger.model.vocabulary import Characteristic, Outcome
from ledger.text.language import _
from projections.battle.slip_line import Figure
from projections.battle.slip_lines import LINES, TOOK_PART
from projections.warband.reasons import Namer

KINDS = {each.kind: each for each in (TOOK_PART, *(figure for line in LINES for figure in line.figures))}
_ORDER = {kind: n for n, kind in enumerate(KINDS)}


def figures_of(events: Iterable[Event]) -> tuple[BattleFigure, ...]:
    """`events` are those of one battle and its aftermath. The order of typing makes no difference."""
    figures: list[BattleFigure] = []
    sums: Counter[tuple[str, str, str | None]] = Counter()
    for figure in (figure for event in events for figure in figures_in(event)):
        if KINDS[figure.kind].summed:
            sums[figure.kind, figure.subject, figure.other] += figure.amount
        else:
            figures.append(figure)
    figures += [BattleFigure(kind, subject, n, other) for (kind, subject, other), n in sums.items() if n]
    return tuple(sorted(figures, key=lambda figure: _ORDER[figure.kind]))


def figures_in(event: Event) -> Iterator[BattleFigure]:
    fact: type = type(event.fact)
    for figure in _read_from(fact):
        for (subject, *other), value in figure.read(event):
            amount, detail = value if isinstance(value, tuple) else (value, None)
            yield BattleFigure(figure.kind, subject, amount, other[0] if other else None, detail)


@cache
def _read_from(fact: type) -> list[Figure]:
    return [figure for figure in KINDS.values() if fact in figure.read.facts]


def covered_by(confirmation: BattleConfirmed, figures: Iterable[BattleFigure]) -> Counter[BattleFigure]:
    """Those of the kinds that belonged to a battle when it was given."""
    return Counter(each for each in figures if (KINDS[each.kind].since or 1) <= confirmation.revision)


def stands(confirmation: BattleConfirmed, figures: Iterable[BattleFigure]) -> bool:
    return Counter(confirmation.figures) == covered_by(confirmation, figures)


def figure_in_words(figure: BattleFigure, name: Namer) -> str:
    other = name(figure.other) if figure.other else ""
    amount = abs(figure.amount) if figure.kind.startswith("luck") else figure.amount
    said = _(KINDS[figure.kind].words, name=name(figure.subject), other=other, n=amount)
    return f"{said} ({detail})" if (detail := _detail(figure)) else said


def _detail(figure: BattleFigure) -> str | None:
    if figure.kind == "surrendered":
        return _("with compensation") if figure.amount else None
    if figure.kind == "injury":
        return figure.detail and Outcome(figure.detail).label
    if figure.kind == "lasting":
        lowers, _slash, injury = (figure.detail or "").partition("/")
        return f"{injury}, {Characteristic(lowers).label}" if lowers else injury
    return figure.detail
