"""Limits on how often a device may ask. They are wrapped around an app, which only shows the refusal."""

import math
import time
from collections.abc import Iterable
from ipaddress import IPv6Address, IPv6Network
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from keelbook.web.guards import TURNED_AWAY
from ledger.text.language import N_

REQUESTS = RateLimitItemPerMinute(3_000)
LINKS_TRIED = RateLimitItemPerMinute(60)
SECRET_PATHS = ("/in/", "/start/", "/operator/")
DEVICE = "keelbook.device"
"""Set in a request's environ by a host that has let it in. It is counted by that, and not by address."""
TOO_OFTEN = N_("Too many requests came from this device. Wait a minute.")


class OverLimit(TooManyRequests):
    def __init__(self, message: str, seconds: float) -> None:
        """`message` is still to be translated."""
        super().__init__(message, retry_after=max(1, math.ceil(seconds)))


def client_at(address: str | None) -> str:
    """An IPv6 client may take any address in its /64, so those count as one."""
    try:
        parsed = IPv6Address((address or "").strip("[]"))
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


class Usage:
    """What each client, link or campaign has used this minute."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        # Two threads that count at once can both start the storage's timer, and one fails.
        self._lock = Lock()

    def check(self, limit: RateLimitItem, whose: str, message: str) -> None:
        if not self._limiter.test(limit, whose):
            raise OverLimit(message, self._limiter.get_window_stats(limit, whose).reset_time - time.time())

    def charge(self, limit: RateLimitItem, whose: str, cost: int = 1) -> None:
        with self._lock:
            self._limiter.hit(limit, whose, cost=cost)


class RateLimited:
    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._usage = app, Usage()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if TURNED_AWAY not in environ:
            device, path = environ.get(DEVICE), "/" + environ["PATH_INFO"].lstrip("/")  # As Flask reads it.
            limit = LINKS_TRIED if path.startswith(SECRET_PATHS) and not device else REQUESTS
            client = device or client_at(environ.get("REMOTE_ADDR"))
            try:
                self._usage.check(limit, client, TOO_OFTEN)
                self._usage.charge(limit, client)
            except OverLimit as refusal:
                environ[TURNED_AWAY] = refusal
        return self._app(environ, start_response)
