"""The rules in words. The views load on demand, because a sheet needs only the abilities' reminders."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from projections.rulebook.views import Rulebook, rulebook

__all__ = ["Rulebook", "rulebook"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.views"), name)
