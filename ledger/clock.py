"""The club's time. It is this machine's, unless a host says where the club of the request in hand plays."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_zone: ContextVar[tzinfo | None] = ContextVar("zone", default=None)
_zone_names = cache(available_timezones)


def now() -> datetime:
    return local(datetime.now())


def today() -> date:
    return now().date()


def local(moment: datetime) -> datetime:
    """With a fixed offset: two times of one named zone compare by the wall clock, which can go back."""
    there = moment.astimezone(_zone.get())
    return there.astimezone(timezone(there.utcoffset() or timedelta()))


def zone_named(name: str | None) -> ZoneInfo | None:
    """None for anything but a name such as Europe/Moscow."""
    return ZoneInfo(name) if name and name in _zone_names() else None


@contextmanager
def in_zone(zone: tzinfo | None) -> Iterator[None]:
    token = _zone.set(zone)
    try:
        yield
    finally:
        _zone.reset(token)
