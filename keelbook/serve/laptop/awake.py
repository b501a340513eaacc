"""Keeping the laptop from falling asleep on its idle timer.

The screen is kept on too: a laptop with Modern Standby suspends its programs once the screen is dark.
"""

from contextlib import suppress
from threading import Event, Thread

from wakepy import keep

PATIENCE = 6
"""Seconds. wakepy gives Windows five to answer."""


class KeepAwake:
    """It has its own thread, since wakepy must be left in the thread that entered it."""

    def __init__(self) -> None:
        self.holds = False
        """Whether the system has agreed to stay awake."""
        self._answered, self._over = Event(), Event()
        self._thread = Thread(target=self._keep, daemon=True)
        self._thread.start()
        self._answered.wait(PATIENCE)

    def _keep(self) -> None:
        # Whatever the system throws, the server goes on, and `holds` tells the referee.
        with suppress(Exception), keep.presenting(on_fail="pass") as mode:
            self.holds = bool(mode.active)
            self._answered.set()
            self._over.wait()
        self.holds = False
        self._answered.set()

    def close(self) -> None:
        self._over.set()
        self._thread.join(PATIENCE)
