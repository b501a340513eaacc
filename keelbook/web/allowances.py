"""Counting what a client, a link or a campaign has used this minute."""

import math
import time
from ipaddress import IPv6Address, IPv6Network
from threading import Lock

from limits import RateLimitItem
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests


class Spent(TooManyRequests):
    """An allowance is used up. `message` is still to be translated."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(retry_after=max(1, math.ceil(seconds)))
        self.message = message


def client_at(address: str | None) -> str:
    """An IPv6 client may take any address in its /64, so those count as one."""
    try:
        parsed = IPv6Address((address or "").strip("[]"))
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


class Allowances:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = (
            Lock()
        )  # Two threads that count at once can both start the storage's timer, and one fails.

    def check(self, limit: RateLimitItem, whose: str, message: str) -> None:
        if not self._limiter.test(limit, whose):
            raise Spent(message, self._limiter.get_window_stats(limit, whose).reset_time - time.time())

    def charge(self, limit: RateLimitItem, whose: str, cost: int = 1) -> None:
        with self._lock:
            self._limiter.hit(limit, whose, cost=cost)
