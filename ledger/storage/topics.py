"""The closed registry of topics: every `@fact` declaration, and nothing else."""

from importlib import import_module
from pkgutil import walk_packages

import ledger.entries
import ledger.model
from ledger.events import DECLARED, Fact

for _module in walk_packages(ledger.model.__path__, "ledger.model."):
    import_module(_module.name)

TOPICS = DECLARED
"""Each topic's class. Read it from here, where all the declarations have been imported."""


def fact_class(topic: str) -> type[Fact]:
    return TOPICS[topic]
