"""How a front end shows the progress of long work."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Progress = Callable[[Sequence[Any]], Iterable[Any]]
"""Takes the steps, and yields them one by one."""
