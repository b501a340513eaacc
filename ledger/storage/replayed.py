"""What the repository makes of one stream."""

from typing import Any, NamedTuple, Self

from ledger.events import Event, effective, replay
from ledger.places import Place


class Replayed(NamedTuple):
    aggregate: Any
    """None if nothing of the stream counts."""
    events: list[Event]
    """The events that made it, in story order."""
    recorded: list[Event]
    """The whole stream, in the order recorded."""

    @classmethod
    def of(cls, recorded: list[Event], at: Place, known_at: int) -> Self:
        events = effective(recorded, at, known_at)
        return cls(replay(events), events, recorded)
