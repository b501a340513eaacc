"""What a line of the slip is made of. The lines themselves are in `slip_lines.py`."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from attrs import Factory, frozen

from ledger.events import Event
from ledger.model.mends import Mend

if TYPE_CHECKING:
    from projections.warband.sheet import Sheet

Subject = tuple[str, ...]
"""Whom a value is about. `About` says what it consists of."""
Cell = tuple[str, ...]
"""A subject and then a line's key. With dots between them, it is the name of the form's input."""
Slip = Mapping[Cell, tuple[Any, ...]]
"""A cell has several values only for two dice, several winners and a stake. A blank cell is left out."""
Facts = type | tuple[type, ...]


class About(Enum):
    BATTLE = auto()
    """The subject is empty."""
    SIDE = auto()
    OFFICER = auto()
    RIVALS = auto()
    """Two sides, by the order of their ids."""
    PAYMENT = auto()
    """The payer and the payee."""
    SHIP = auto()
    """The side that brought it, and its name."""


class Holds(Enum):
    NUMBER = auto()
    TEXT = auto()
    TICK = auto()
    DIE = auto()
    """A face, or the wish "roll", "later" or "decline"."""
    TWO_DICE = auto()
    WARBAND = auto()
    PART = auto()
    """Either "out" or "benched". For a man who fought it is blank."""
    RESULT = auto()
    STAKE = auto()
    """The officer, and then "prisoner" or "condemned"."""
    SURRENDER = auto()


@frozen
class Reading:
    """How values are read from the facts of these kinds."""

    facts: tuple[type, ...]
    read: Callable[[Any, str], Iterable[tuple[Subject, Any]]]

    def __call__(self, event: Event) -> Iterable[tuple[Subject, Any]]:
        return self.read(event.fact, event.originator_id)


def each(facts: Facts, read: Callable[[Any, str], Iterable[tuple[Subject, Any]]]) -> Reading:
    """`read` gets the fact and its stream, and gives subjects with their values."""
    return Reading(facts if isinstance(facts, tuple) else (facts,), read)


def own(facts: Facts, value: Callable[[Any], Any]) -> Reading:
    """One value, or None, about the warband or officer on whose stream the fact lies."""
    return each(facts, lambda fact, stream: [] if (found := value(fact)) is None else [((stream,), found)])


def whole(facts: Facts, values: Callable[[Any], Iterable[Any]]) -> Reading:
    """Values about the battle as a whole. Empty ones are left out."""
    return each(facts, lambda fact, _battle: [((), value) for value in values(fact) if value])


@frozen
class Figure:
    """Something that came of a line. Confirmations cover it, and the battle's story tells it."""

    kind: str
    """Confirmations store it, so it never changes."""
    words: str
    read: Reading
    """Its subject is whose figure it is, and perhaps another side. Its value is an amount, or an amount and
    a detail."""
    summed: bool = False
    since: Mend | None = None
    """A confirmation that was typed before this mend does not cover it."""


@frozen
class Line:
    key: str
    command: str
    """The one that records it. The lines of `side` go with the battle itself on a whole slip."""
    label: str
    about: About
    read: Reading
    """It gives the value as it was typed, so that a second half can be compared with it."""
    holds: Holds = Holds.NUMBER
    field: str = Factory(lambda line: line.key, takes_self=True)
    """Of the command."""
    part_of: str | None = None
    """The key of the line whose command it shares."""
    defaults: Mapping[str, Any] = Factory(dict)
    """Other fields of the command. Text among them is a message."""
    along: tuple[str, ...] = ()
    """Inputs that go along with a figure as fields of the same name, and are never compared."""
    zero: bool = False
    """A 0 is recorded too."""
    loss: bool = False
    """The command takes the number with a minus."""
    terms: Any = None
    """The kind of term that its text stands for."""
    offered: "Callable[[Sheet], bool]" = lambda sheet: True
    """Whether the form shows this number for that side."""
    column: str | None = None
    """Its heading on the paper slip."""
    figures: tuple[Figure, ...] = ()

    @property
    def topic(self) -> str:
        """The lines of one topic and subject are recorded by one command."""
        return self.part_of or self.key

    @property
    def counts_once(self) -> bool:
        """Whether its command takes a repeat as nothing new. Any other repeat is a double."""
        return self.command == "side"

    @property
    def is_die(self) -> bool:
        return self.holds in (Holds.DIE, Holds.TWO_DICE)
