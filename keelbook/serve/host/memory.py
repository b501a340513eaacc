"""Closing the campaigns that nobody is reading, once too many are in memory. Their files hold everything."""

import gc
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from keelbook.serve.host.clubs import Club
from keelbook.web.sizes import size_of

MOST_BYTES_OPEN = 20 * 2**20
"""Of campaigns' files. In memory, a campaign takes about eight times as much."""
IDLE_AFTER = 6
"""Seconds. An open page asks for news every four, so its campaign is never closed under it."""


class Memory:
    def __init__(self) -> None:
        self._lock = Lock()
        self._readers: Counter[Club] = Counter()
        self._open: dict[Club, tuple[float, int]] = {}
        """When each was last read, and its size then. The longest idle is first."""

    @contextmanager
    def holding(self, club: Club) -> Iterator[None]:
        with self._lock:
            self._readers[club] += 1
        try:
            yield
        finally:
            size = size_of(club.path)
            with self._lock:
                self._readers[club] -= 1
                self._open.pop(club, None)
                self._open[club] = time.monotonic(), size
                closed = self._make_room()
            if closed:
                gc.collect()  # The program tells Python to do this very seldom by itself.

    def _make_room(self) -> bool:
        """It frees a quarter at a time, since each collection holds up every request."""
        total = before = sum(size for _read, size in self._open.values())
        if total <= MOST_BYTES_OPEN:
            return False
        for club, (read, size) in list(self._open.items()):
            idle = not self._readers[club] and time.monotonic() - read >= IDLE_AFTER
            if idle and total > MOST_BYTES_OPEN * 3 / 4:
                club.close()
                del self._open[club], self._readers[club]
                total -= size
        return total < before
