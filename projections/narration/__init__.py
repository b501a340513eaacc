"""Events in plain words. Every module here is imported, which registers the facts that it tells."""

from importlib import import_module
from pkgutil import iter_modules

from projections.narration.narrator import Narrator

__all__ = ["Narrator"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
