"""A battle's figures in words."""

from ledger.model.confirmation import BattleFigure
from ledger.model.vocabulary import Characteristic, Outcome
from ledger.text.language import N_, _
from projections.warband.reasons import Namer

_WORDS = {
    "side": N_("{name}: took part"),
    "won": N_("{name}: victory"),
    "drawn": N_("{name}: a draw"),
    "soldiers-won": N_("{name}: victory for the soldiers"),
    "surrendered": N_("{name}: surrender to {other}"),
    "out": N_("{name}: out of action"),
    "rescued": N_("{name}: rescued"),
    "captured": N_("{name}: captured by {other}"),
    "injury": N_("{name}: injury result {n}"),
    "misses": N_("{name}: games to miss, {n}"),
    "lasting": N_("{name}: lasting injury"),
    "died": N_("{name}: death"),
    "loot": N_("{name}: loot, {n} gold"),
    "treasurer": N_("{name}: the Treasurer's share, {n} gold"),
    "compensation-paid": N_("{name}: compensation to {other}, {n} gold"),
    "compensation-received": N_("{name}: compensation from {other}, {n} gold"),
    "luck-gain": N_("{name}: Luck gained, {n}"),
    "luck-spend": N_("{name}: Luck spent, {n}"),
    "luck-lose": N_("{name}: Luck lost, {n}"),
    "luck-surrender": N_("{name}: Luck for a surrender, {n}"),
    "xp": N_("{name}: {n} XP"),
}


def figure_in_words(figure: BattleFigure, name: Namer) -> str:
    other = name(figure.other) if figure.other else ""
    amount = abs(figure.amount) if figure.kind.startswith("luck") else figure.amount
    said = _(_WORDS[figure.kind], name=name(figure.subject), other=other, n=amount)
    return f"{said} ({detail})" if (detail := _detail(figure)) else said


def _detail(figure: BattleFigure) -> str | None:
    if figure.kind == "surrendered":
        return _("with compensation") if figure.amount else None
    if figure.kind == "injury":
        return figure.detail and Outcome(figure.detail).label
    lowers, _slash, injury = (figure.detail or "").partition("/")
    return f"{injury}, {Characteristic(lowers).label}" if lowers else injury
