"""Reading a nation or an ability that may be the club's own.

A command is read before its place in the story is known, and the line before it may add the name.
So `read_order` lets any name pass, and `play` reads such a command again `among` the terms of its world.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from ledger.errors import InvalidInput
from ledger.model.vocabulary import OpenTerm, without_house_mark
from ledger.text.language import _
from ledger.text.spelling import fold, quoted

T = TypeVar("T", bound=OpenTerm)

_known: ContextVar[Callable[[], Iterable[OpenTerm]]] = ContextVar("house_terms", default=tuple)
_unchecked: ContextVar[list[str] | None] = ContextVar("unchecked_names", default=None)


@contextmanager
def among(house_terms: Callable[[], Iterable[OpenTerm]]) -> Iterator[None]:
    """Inside the block these are read and offered beside the supplement's, and no others."""
    known, unchecked = _known.set(house_terms), _unchecked.set(None)
    try:
        yield
    finally:
        _known.reset(known)
        _unchecked.reset(unchecked)


@contextmanager
def any_name() -> Iterator[list[str]]:
    """Inside the block an unknown name passes for a house term, and is noted in the list."""
    token = _unchecked.set(names := list[str]())
    try:
        yield names
    finally:
        _unchecked.reset(token)


def house_terms(kind: type[T]) -> list[T]:
    return [term for term in _known.get()() if isinstance(term, kind)]


def read_open_term(kind: type[T], name: str, *, marked: bool = False) -> T:
    """A name that was `marked` as the club's own, as on a sheet, can be read with no campaign at hand."""
    if (term := kind.named(name)) and not term.came_later:
        return term
    if (unchecked := _unchecked.get()) is None:
        if marked and _known.get() is tuple:
            return kind.unchecked(kind.unchecked(name).label)  # The mark stays for the next reading.
        own = house_terms(kind)
        term = next((each for each in own if fold(each) == fold(name)), None)
        if marked and not term:
            message = _("{name} is a house rule. Add it to this campaign's book first.", name=quoted(name))
            raise InvalidInput(message)
        return term or kind.read(name, own)
    if (term := kind.meant_by(name)) and not term.came_later:
        return term
    unchecked.append(name)
    return term or kind.unchecked(name)


def term_named(kind: type[T], text: str) -> T | None:
    """The supplement's or the club's, or None."""
    try:
        return read_open_term(kind, without_house_mark(text)) if text else None
    except InvalidInput:
        return None
