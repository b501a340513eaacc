"""Keelbook: the campaign ledger for a pirate skirmish wargame. Only the names in public.py are public.

They load when one is first used. The command line starts here too, and a sheet must not pay for the rules.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from keelbook.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        public = vars(import_module("keelbook.public"))
        if name == "__all__":
            return sorted(each for each in public if not each.startswith("_"))
        if name.startswith("_") or name not in public:
            raise AttributeError(f"module 'keelbook' has no attribute {name!r}")
        return public[name]
