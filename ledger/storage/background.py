"""Letting SQLite work on another core. It does not hold Python's lock while it runs a statement.

On one thread, checking the file would add a half to a sheet at 100,000 entries.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def in_background(steps: Iterable[T]) -> Iterator[Iterator[T]]:
    """Runs through `steps` on a thread, and hands over each result or its error as it comes.

    Not concurrent.futures: importing that would add a twentieth to a sheet's time.
    """
    results: SimpleQueue[T | Exception | None] = SimpleQueue()

    def work() -> None:
        try:
            for step in steps:
                results.put(step)
        except Exception as error:  # noqa: BLE001 (raised again on the other thread)
            results.put(error)
        finally:
            results.put(None)

    def hand_over() -> Iterator[T]:
        while (result := results.get()) is not None:
            if isinstance(result, Exception):
                raise result
            yield result

    worker = Thread(target=work)
    worker.start()
    try:
        yield hand_over()
    finally:
        worker.join()
