"""Events to stored rows and back, through a closed registry of topics. No module path is ever stored."""

import json
from datetime import date, datetime
from functools import lru_cache

from cattrs import ForbiddenExtraKeysError
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent

from ledger.errors import StorageError
from ledger.events import Event, Stamp
from ledger.model.vocabulary import OpenTerm
from ledger.places import Place
from ledger.storage.strict import WrongType, strict_converter
from ledger.storage.topics import fact_class
from ledger.text.language import _
from ledger.text.spelling import quoted

converter = strict_converter(detailed=False)
for _moment in (date, datetime):
    converter.register_structure_hook(_moment, lambda text, kind: kind.fromisoformat(text))
    converter.register_unstructure_hook(_moment, lambda moment: moment.isoformat())


def _read_place(stored: object, _kind: object) -> Place:
    """It is stored as one list: the slot's numbers, then the step."""
    first, second, *rest = converter.structure(stored, tuple[int, ...])
    step = rest.pop()
    return (first, second, *rest), step


converter.register_structure_hook_func(lambda kind: kind == Place, _read_place)
converter.register_unstructure_hook_func(lambda kind: kind == Place, lambda place: [*place[0], place[1]])

_HOUSE = "house:"
"""Before the name of a house term, which so differs from a term of a later release."""


def _read_open_term(stored: str, kind: type[OpenTerm]) -> OpenTerm:
    return kind.of_the_house(stored.removeprefix(_HOUSE)) if stored.startswith(_HOUSE) else kind(stored)


converter.register_structure_hook(OpenTerm, _read_open_term)
converter.register_unstructure_hook(OpenTerm, lambda term: _HOUSE + term.value if term.house else term.value)

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().decode
_STAMP, _FACT = b'{"stamp":', b',"fact":'


def compact(value: object) -> bytes:
    """JSON exactly as a row stores it. An archive rebuilds the sealed bytes through this too."""
    return _encode(value).encode()


def too_new(what: str) -> StorageError:
    return StorageError(
        _(
            "This campaign holds {what}, which this version does not know. Upgrade Keelbook.",
            what=quoted(what),
        )
    )


# The events of one command share a stamp, so it is coded once for all of them.
@lru_cache(maxsize=16)
def _write_stamp(stamp: Stamp) -> bytes:
    return compact(converter.unstructure(stamp))


@lru_cache(maxsize=16)
def _read_stamp(stored: bytes) -> Stamp:
    return converter.structure(_decode(stored.decode()), Stamp)


class EventMapper(Mapper[str]):
    """A row's state is the JSON {"stamp":{...},"fact":{...}}, in that order and with no spaces."""

    def __init__(self) -> None:
        """The stock transcoder, compressor and cipher are not used."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Event)
        fact = compact(converter.unstructure(domain_event.fact))
        return StoredEvent(
            domain_event.originator_id,
            domain_event.originator_version,
            domain_event.fact.topic,
            b"".join((_STAMP, _write_stamp(domain_event.stamp), _FACT, fact, b"}")),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Event:
        row = stored_event
        return decode(str(row.originator_id), row.originator_version, row.topic, row.state)


def decode(stream: str, version: int, topic: str, state: bytes) -> Event:
    stamp, _mark, fact = state.partition(_FACT)
    try:
        return Event(
            stream,
            version,
            _read_stamp(stamp.removeprefix(_STAMP)),
            converter.structure(_decode(fact[:-1].decode()), fact_class(topic)),
        )
    except (
        WrongType,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        RecursionError,
        ForbiddenExtraKeysError,
    ):
        raise too_new(f"{topic} ({stream}, {version})") from None
