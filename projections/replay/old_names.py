"""Names as they were known after an earlier entry, without replaying a whole stream for each one."""

from ledger.events import Event, Retracted, replay
from ledger.model.roster import Renamed
from ledger.places import END
from ledger.storage.replayed import Replayed
from projections.replay.history import History


class OldNames:
    def __init__(self, history: History) -> None:
        self._history = history
        self._naming: dict[str, list[Event]] = {}

    def name(self, stream: str, known_at: int) -> str:
        if stream not in self._naming:
            self._naming[stream] = _naming(self._history.stream(stream))
        events = self._naming[stream]
        return getattr(Replayed.of(events, END, known_at).aggregate or replay(events[:1]), "name", stream)


def _naming(recorded: list[Event]) -> list[Event]:
    """The events that open the stream or rename it, and those that take them back."""
    kinds = {Renamed, *(type(event.fact) for event in recorded[:1])}
    slots = {event.stamp.slot for event in recorded if type(event.fact) in kinds}
    kinds.add(Retracted)
    return [event for event in recorded if type(event.fact) in kinds and event.stamp.slot in slots]
