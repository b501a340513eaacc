"""An entry or a battle in short: its deeds, gravest first, with hires, XP and money summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ledger.events import Event
from ledger.model import officer, warband
from ledger.text.language import _, ngettext
from projections.narration.deeds import Headline, Weight, closed, deeds
from projections.warband.reasons import Namer, reason

Moved = warband.GoldMoved | warband.LuckMoved
MOST_NAMED = 3
"""More men than this who gain the same XP are only counted."""
_TOLD_BY_WHAT_IT_BOUGHT = {"founding", "opening", "hire", "ability"}


def signed(n: int) -> str:
    return f"{n:+}".replace("-", "−") if n else "0"


def headlines(events: Sequence[Event], name: Namer) -> list[Headline]:
    founded = {event.stamp.place for event in events if type(event.fact) is warband.WarbandFounded}
    found = list(deeds([event for event in events if type(event.fact) is not officer.OfficerJoined], name))
    found += _summed([event for event in events if event.stamp.place not in founded], name)
    return sorted(dict.fromkeys(found), key=lambda each: each.weight)


def _summed(events: Sequence[Event], name: Namer) -> Iterator[Headline]:
    if joined := [event.fact.name for event in events if type(event.fact) is officer.OfficerJoined]:
        yield Headline(_("{names} signed on.", names=", ".join(joined)), Weight.NOTABLE)
    xp: Counter[str] = Counter()
    for event in events:
        if type(event.fact) is officer.XpGained:
            xp[event.originator_id] += event.fact.gain
    if len(xp) > MOST_NAMED and len(set(xp.values())) == 1:
        gain = signed(max(xp.values()))
        said = ngettext("{gain} XP to {n} officer", "{gain} XP each to {n} officers", len(xp), gain=gain)
        yield Headline(f"{said}.", Weight.PLAIN)
    elif xp:
        gains = ", ".join(f"{name(man)} {signed(gain)}" for man, gain in xp.items())
        yield Headline(_("XP: {gains}.", gains=gains), Weight.PLAIN)
    for event in events:
        if type(paid := event.fact) is warband.GoldMoved and paid.cause == "paid" and paid.subject:
            said = _(
                "{payer} paid {payee} {n} gold: {words}",
                payer=name(event.originator_id),
                payee=name(paid.subject),
                n=-paid.change,
                words=paid.text,
            )
            yield Headline(closed(said), Weight.PLAIN)
    moves = [e.fact for e in events if isinstance(e.fact, Moved)]
    for said in moves_in_words([each for each in moves if each.cause not in _TOLD_BY_WHAT_IT_BOUGHT], name):
        yield Headline(said, Weight.MONEY)


def moves_in_words(moves: Sequence[Moved], name: Namer) -> list[str]:
    """A sentence for each reason. An Aristocrat's bonus stands beside what earned it."""
    groups: dict[object, list[Moved]] = defaultdict(list)
    for move in moves:
        if not (move.change or move.cause == "loot" or getattr(move, "shortfall", 0)):
            continue
        doubled = getattr(move, "doubled_by", None)
        groups[type(move), move.cause.removesuffix("-bonus"), move.subject, move.text, doubled].append(move)
    return [_move_in_words(alike, name) for alike in groups.values()]


def _move_in_words(alike: Sequence[Moved], name: Namer) -> str:
    earned = [move for move in alike if not move.cause.endswith("-bonus")] or list(alike)
    first, n = earned[0], sum(move.change for move in earned)
    if first.cause == "loot":
        return _("Loot {n}.", n=n)
    if first.cause == "compensation-paid":
        return _("Paid {n} for the surrender.", n=-n)
    why = reason(first, name).removesuffix(".") or (
        _("Gold") if type(first) is warband.GoldMoved else _("Luck")
    )
    if first.cause == "release" and first.subject:
        why = _("{name} is set free", name=name(first.subject))
    said = f"{why[0].upper()}{why[1:]}: {signed(n)}"
    if len(earned) < len(alike):
        bonus = signed(sum(move.change for move in alike) - n)
        said = _("{said}, and {bonus} for the Aristocrat", said=said, bonus=bonus)
    if getattr(first, "doubled_by", None):
        said = _("{said}, doubled by the Aristocrat", said=said)
    if any(getattr(move, "shortfall", 0) for move in alike):
        lost = first.cause in ("lose", "spend")
        said += f" ({_('Luck stops at zero') if lost else _('Luck is at its cap')})"
    return f"{said}."
