"""The streams that an event names, each with the kinds of stream that may stand there."""

from collections.abc import Iterator
from typing import Any

from attrs import fields, has

from ledger.streams import BATTLE, CAMPAIGN, OFFICER, WARBAND

_OF_WARBANDS = ("warband", "warbands", "captor", "winners", "taken_from")
_OF_OFFICERS = ("officer", "captains", "holder", "treated_by", "doubled_by", "hired_as")
_OF_A_BATTLES_OFFICERS = ("fought", "benched", "unavailable", "out")
_KINDS = {
    **dict.fromkeys(_OF_WARBANDS, (WARBAND,)),
    **dict.fromkeys((*_OF_OFFICERS, *_OF_A_BATTLES_OFFICERS), (OFFICER,)),
    **dict.fromkeys(("by", "to", "other", "subject"), (WARBAND, OFFICER, BATTLE, CAMPAIGN)),
    "battle": (BATTLE,),
}
"""By the name of the field. The shape of a value does not tell: a note may read like an id."""


def references(value: Any, field: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    if type(value) is str and field in _KINDS:
        yield value, _KINDS[field]
    elif type(value) is tuple:
        for member in value:
            yield from references(member, field)
    elif has(type(value)):
        for attribute in fields(type(value)):
            yield from references(getattr(value, attribute.name), attribute.name)
