"""A waiver covers what was shown when it was given: that rule, and no deeper a breach of it."""

from collections.abc import Iterable

from commands.engine.play import Played
from ledger.errors import Refused
from ledger.events import Event, RuleWaived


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
