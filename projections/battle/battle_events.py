"""Each battle's own events, so that a view of one battle need not read the others."""

from collections import defaultdict
from collections.abc import Sequence

from ledger.events import Event
from ledger.model.confirmation import BattleConfirmed
from projections.replay.history import Moment
from projections.replay.live import Fold


class BattleEvents(Fold):
    def __init__(self) -> None:
        self.played: dict[str, list[Event]] = defaultdict(list)
        """The battle and its aftermath, by its id, oldest battle first."""
        self.confirming: dict[str, list[Event]] = defaultdict(list)
        self.entries: dict[str, set[int]] = defaultdict(set)
        """Those that belong to it in any of their versions."""

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        for event in events:
            if type(event.fact) is BattleConfirmed:
                self.confirming[event.originator_id].append(event)
            elif event.stamp.battle:
                self.played[event.stamp.battle].append(event)
        for version in moment.history.story.versions(number):
            for battle in filter(None, {event.stamp.battle for event in version.events}):
                self.entries[battle].add(number)
