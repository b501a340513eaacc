"""A waiver covers what was shown when it was given: that rule, and no deeper a breach of it."""

from collections.abc import Collection, Iterable

from commands.engine.play import Played
from ledger.errors import Refused
from ledger.events import Event, RuleWaived
from ledger.text.language import _


def beyond(played: Played, shown: Iterable[Event]) -> Refused | None:
    """The refusal for the first breach that the waivers among the `shown` events do not cover."""
    covered: dict[tuple[int, str], int] = {}
    for event in shown:
        if type(waiver := event.fact) is RuleWaived:
            key = event.stamp.place[1], waiver.rule
            covered[key] = max(waiver.extent, covered.get(key, 0))
    for event in played.events:
        if type(waiver := event.fact) is RuleWaived:
            key = event.stamp.place[1], waiver.rule
            if waiver.extent > covered.get(key, 0):
                return Refused(played.broken[key], waiver.rule, waivable=True)
    return None


def beyond_repeated(played: Played, reasons: Collection[object], shown: Iterable[Event]) -> Refused | None:
    """The same for amended commands whose override only repeats one of the entry's old `reasons`.

    An amendment may reorder the commands, so here a waiver is known by its reason.
    """
    old = [event.fact for event in shown if type(event.fact) is RuleWaived]
    for event in played.events:
        if type(new := event.fact) is not RuleWaived or new.reason not in reasons:
            continue
        if not any(each == new and each.extent >= new.extent for each in old):
            advice = _("The entry's old override does not cover this. Give a new reason to allow it.")
            message = played.broken[event.stamp.place[1], new.rule]
            return Refused(f"{message} {advice}", new.rule, waivable=True)
    return None


def breaches(first: Refused, kept: Played) -> str:
    """The refusal that was waived, and whatever else the same waiver let through."""
    others = (Refused(said, rule) for (_step, rule), said in kept.broken.items() if said not in first.message)
    return " ".join(each.message for each in (first, *others))
