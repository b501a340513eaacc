"""The supplement's rules, a folder a subject. Every module here is imported, which registers its commands."""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
