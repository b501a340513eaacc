"""Saying which field of a command a refusal is about, so that a form can show it at that input."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import KeelbookError, Refused, UnknownName


@contextmanager
def at_field(field: str | None = None, /, **by_rule: str) -> Iterator[None]:
    """A block or a decorator. `by_rule` gives the field for a broken rule, and `field` is for the rest.

    An error that knows its field keeps it, and so does an unknown name, which is found by its text.
    """
    try:
        yield
    except KeelbookError as error:
        rule = error.rule if isinstance(error, Refused) else None
        blamed = None if rule == "owed" else by_rule.get(rule or "", field)
        if blamed and not error.path and not isinstance(error, UnknownName):
            error.path = (blamed,)
        raise


@contextmanager
def at_path(*path: str | int) -> Iterator[None]:
    """Whatever is refused in this block concerns the value at `path`, such as one name of a list."""
    try:
        yield
    except KeelbookError as error:
        error.path = path
        raise


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """The fields that are blamed in this block belong to the object at `path`."""
    try:
        yield
    except KeelbookError as error:
        if error.path:
            error.path = (*path, *error.path)
        raise
