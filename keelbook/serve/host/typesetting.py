"""A host makes PDF and PNG in a process of their own, one at a time.

Typst takes some 250 MB for a large pack and keeps it, and works in threads whose time no request is charged.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from exports import typst_process
from exports.typeset import COMPILER
from keelbook import Refused
from ledger.text.language import _

MOST_SECONDS = 60
_one_at_a_time = Lock()


def _children_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


class Typesetter:
    """One request's."""

    def __init__(self) -> None:
        self.seconds = 0.0
        """Of processor time."""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = COMPILER.set(self._compile)
        try:
            yield
        finally:
            COMPILER.reset(token)

    def _compile(self, arguments: dict[str, Any]) -> bytes:
        with _one_at_a_time:
            start = _children_time()
            try:
                return subprocess.run(
                    [sys.executable, "-P", typst_process.__file__],
                    input=json.dumps(arguments).encode(),
                    stdout=subprocess.PIPE,
                    env=os.environ | {"RAYON_NUM_THREADS": "1"},  # It leaves the other cores to the pages.
                    timeout=MOST_SECONDS,
                    start_new_session=True,  # Ctrl+C in the host's terminal must let it finish.
                    check=True,
                ).stdout
            except subprocess.TimeoutExpired as error:
                message = _(
                    "This document takes too long to make on this server. Download it as HTML instead."
                )
                raise Refused(message) from error
            finally:
                self.seconds += _children_time() - start
