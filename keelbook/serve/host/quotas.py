"""Each campaign's share of the host's threads and processor time. No page is listed: all are measured."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from attrs import frozen
from limits import RateLimitItem, RateLimitItemPerMinute

from keelbook.serve.host.typesetting import Typesetter
from keelbook.serve.rate_limits import OverLimit, Usage
from ledger.text.language import N_

CROWDED = N_("This campaign is busy with other requests, so nothing was done. Try again in a few seconds.")
DEVICE_SPENT = N_(
    "This device has asked for many downloads, previews or long pages, so nothing was done. Wait a minute."
)
CAMPAIGN_SPENT = N_(
    "This campaign has used its share of the server for the moment, so nothing was done. Wait a minute."
)
CROWD_CLEARS_IN = 5


@frozen
class Quota:
    working: int
    """Requests that run at once. Every running thread slows all the others."""
    under_way: int
    """Those and the ones that wait behind them, each of which holds one of the server's threads."""
    together: RateLimitItem
    each: RateLimitItem
    """Less than `together`, so that one greedy device is stopped before its club is."""


def _seconds_a_minute(seconds: int, name: str) -> RateLimitItem:
    return RateLimitItemPerMinute(1_000 * seconds, namespace=name)


MEMBERS = Quota(2, 48, _seconds_a_minute(30, "members"), _seconds_a_minute(20, "member"))
ONLOOKERS = Quota(1, 24, _seconds_a_minute(15, "onlookers"), _seconds_a_minute(10, "onlooker"))
"""Spectators and a public campaign's visitors may be anybody, so they use nothing of the members' share."""


@frozen
class Reader:
    campaign: str
    device: str
    """The link as well as the address, since a club's phones may all have one address."""
    member: bool
    referee: bool = False


class Quotas:
    def __init__(self) -> None:
        self._usage = Usage()
        self._lock = Lock()
        self._under_way: Counter[tuple[str, Quota]] = Counter()
        self._turns: dict[Quota, dict[str, Semaphore]] = defaultdict(dict)

    @contextmanager
    def turn(self, reader: Reader) -> Iterator[None]:
        """Waits behind the campaign's other requests, or raises `OverLimit`. The work inside is charged."""
        quota = MEMBERS if reader.member else ONLOOKERS
        self._check(reader, quota)
        with self._place_in_the_queue(reader.campaign, quota) as working, working:
            self._check(reader, quota)  # Those ahead may have used up what was left.
            start, typesetter = time.thread_time(), Typesetter()
            try:
                with typesetter.in_use():
                    yield
            finally:
                used = math.ceil(1_000 * (time.thread_time() - start + typesetter.seconds))
                self._usage.charge(quota.each, reader.device, used)
                self._usage.charge(quota.together, reader.campaign, used)

    def _check(self, reader: Reader, quota: Quota) -> None:
        self._usage.check(quota.each, reader.device, DEVICE_SPENT)
        self._usage.check(quota.together, reader.campaign, CAMPAIGN_SPENT)

    @contextmanager
    def _place_in_the_queue(self, campaign: str, quota: Quota) -> Iterator[Semaphore]:
        with self._lock:
            if self._under_way[campaign, quota] >= quota.under_way:
                raise OverLimit(CROWDED, CROWD_CLEARS_IN)
            self._under_way[campaign, quota] += 1
            working = self._turns[quota].setdefault(campaign, Semaphore(quota.working))
        try:
            yield working
        finally:
            with self._lock:
                self._under_way[campaign, quota] -= 1
