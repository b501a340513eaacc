"""Keelbook: the campaign ledger for a pirate skirmish wargame. Only the names in __init__.pyi are public.

Each is imported on first use: reading a sheet should not pay for loading the rules.
"""

import ast
from importlib import import_module
from pathlib import Path

# lazy_loader does the same from a stub, but only for modules inside the package.
_HOMES = {
    alias.name: line.module
    for line in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(line, ast.ImportFrom)
    for alias in line.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if home := _HOMES.get(name):
        return getattr(import_module(home), name)
    raise AttributeError(f"module 'keelbook' has no attribute {name!r}")
