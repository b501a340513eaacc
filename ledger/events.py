"""An event is a fact, the stream that it belongs to, and a stamp that places it in the story."""

from collections.abc import Callable, Iterable
from datetime import date
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

from attrs import field, frozen

from ledger.places import END, LAST, Place, Slot, slot_number
from ledger.references import BattleId
from ledger.value import frozen_value


class Fact:
    """What happened: a change and its grounds, never a balance and never prose."""

    __slots__ = ()
    topic: ClassVar[str]

    def evolve(self, state: Any, event: "Event", /) -> Any:
        """The stream's aggregate after this fact. It never refuses and applies no rule."""
        return state


# These two have slots, because a long story holds hundreds of thousands of each.
@frozen
class Stamp:
    entry: int
    """The entry that recorded the event: for a restated one, the correction."""
    place: Place
    day: date
    battle: BattleId | None = None

    @property
    def slot(self) -> Slot:
        return self.place[0]

    @property
    def number(self) -> int:
        """The entry by which people know this place in the story."""
        return slot_number(self.place[0])


@frozen
class Event:
    originator_id: str
    originator_version: int
    stamp: Stamp
    fact: Fact


DECLARED: dict[str, type[Fact]] = {}
F = TypeVar("F", bound=Fact)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def fact(topic: str) -> Callable[[type[F]], type[F]]:
    """Makes a frozen attrs fact, stored under `topic`.

    A field at its default is not stored, so the defaults are part of the format. A fact must be declared
    where `ledger.storage.topics` finds it: any other could be saved, and then not read by the next process.
    """

    def register(cls: type[F]) -> type[F]:
        if not cls.__module__.startswith("ledger.model.") and cls.__module__ not in (
            __name__,
            "ledger.entries",
        ):
            raise TypeError(f"Declare the fact {topic} in a module of ledger/model, not in {cls.__module__}.")
        if topic in DECLARED:
            raise TypeError(f"The topic {topic} already belongs to {DECLARED[topic].__name__}.")
        cls.topic = topic
        DECLARED[topic] = made = frozen_value(cls, unsafe_hash=False)
        return made

    return register


@fact("slot.retracted/1")
class Retracted(Fact):
    """What this stream held for the slot no longer counts."""


@fact("rule.waived/1")
class RuleWaived(Fact):
    rule: str
    reason: str
    extent: int = field(default=1, eq=False)
    """How far the rule was broken: the gold or Luck that was lacking, or else the number of breaches."""


def effective(events: Iterable[Event], at: Place = END, known_at: int = LAST) -> list[Event]:
    """The events that count up to `at`, as known after entry `known_at`, in story order.

    `events` come in the order recorded, from one stream or many.
    """
    slots: dict[Slot, list[Event]] = {}
    for event in events:
        stamp = event.stamp
        if stamp.entry > known_at:
            continue
        held = slots.setdefault(stamp.place[0], [])
        if type(event.fact) is Retracted:
            held[:] = [kept for kept in held if kept.originator_id != event.originator_id]
        elif stamp.place <= at:
            held.append(event)
    return sorted((event for held in slots.values() for event in held), key=attrgetter("stamp.place"))


def replay(events: Iterable[Event]) -> Any:
    """The aggregate of one stream's effective events, or None if there are none."""
    state = None
    for event in events:
        state = event.fact.evolve(state, event)
    return state
