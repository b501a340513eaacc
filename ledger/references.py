"""The types of the fields that hold an entry's number or an id, and the walk that finds them.

The shape of a value does not tell: a scenario may be called like a question, and a note may read like an id.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, get_args

from attrs import evolve, fields, has

from ledger import streams


class Holds(Enum):
    """Annotates a field's type. On a list, it speaks of every member."""

    ENTRY = auto()
    WARBAND = auto()
    OFFICER = auto()
    BATTLE = auto()
    STREAM = auto()
    """The id of any of those three, or of the campaign."""
    THING = auto()
    """The id of an item or a ship, which have no stream."""
    QUESTION = auto()
    NAME_OR_ID = auto()
    POINT = auto()
    COMMAND = auto()


EntryNumber = Annotated[int, Holds.ENTRY]
WarbandId = Annotated[str, Holds.WARBAND]
OfficerId = Annotated[str, Holds.OFFICER]
BattleId = Annotated[str, Holds.BATTLE]
StreamId = Annotated[str, Holds.STREAM]
ThingId = Annotated[str, Holds.THING]
QuestionId = Annotated[str, Holds.QUESTION]
NameOrId = Annotated[str, Holds.NAME_OR_ID]

_STREAM_KINDS = {
    Holds.WARBAND: (streams.WARBAND,),
    Holds.OFFICER: (streams.OFFICER,),
    Holds.BATTLE: (streams.BATTLE,),
    Holds.STREAM: (streams.WARBAND, streams.OFFICER, streams.BATTLE, streams.CAMPAIGN),
}

Change = Callable[[Any, Holds], Any]


@cache
def declared(kind: type) -> Mapping[str, Holds | type]:
    """The fields of an attrs class that hold a reference, or an object that may."""
    return {each.name: found for each in fields(kind) if (found := _declared_by(each.type))}


def _declared_by(annotation: Any) -> Holds | type | None:
    if isinstance(annotation, Holds) or (isinstance(annotation, type) and has(annotation)):
        return annotation
    return next(filter(None, map(_declared_by, get_args(annotation))), None)


def with_references(value: Any, held: Holds | type | None, change: Change) -> Any:
    """`value` with each reference changed. An object of the class `held` may be given as its JSON."""
    if value is None or held is None:
        return value
    if type(value) in (list, tuple):
        return type(value)(with_references(each, held, change) for each in value)
    if isinstance(held, Holds):
        return change(value, held)
    if type(value) is dict:
        return in_json(value, declared(held), change)
    if not has(kind := type(value)):
        return value
    own = declared(kind).items()
    return evolve(value, **{name: with_references(getattr(value, name), it, change) for name, it in own})


def in_json(value: Mapping[str, Any], known: Mapping[str, Holds | type], change: Change) -> dict[str, Any]:
    """`with` and `from` are keywords of Python, so their attributes end in an underscore."""
    return {
        key: with_references(each, known.get(key) or known.get(f"{key}_"), change)
        for key, each in value.items()
    }


def streams_named(value: Any, held: Holds | type | None = None) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each with the kinds of stream that may stand there."""
    kind: type = type(value)
    if kind is tuple:
        for member in value:
            yield from streams_named(member, held)
    elif has(kind):
        for name, its in declared(kind).items():
            yield from streams_named(getattr(value, name), its)
    elif value is not None and isinstance(held, Holds) and held in _STREAM_KINDS:
        yield value, _STREAM_KINDS[held]
