"""Seeded legal campaigns, for property tests and benchmarks. To cover a new command, add a mover."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from itertools import islice

from tools.generator.club import COMES_AFTER, MOVERS, STAND_INS, WEIGHTS, Club, Move

__all__ = ["MOVERS", "Club", "generate", "moves", "proposal"]

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # Importing a module registers its movers.

MOST_FAILURES = 10_000
"""Proposals in a row that may come to nothing before the campaign counts as stuck."""
NOVELTY = 10
"""How many times more often a mover is asked while its command has not been played."""


def generate(entries: int, warbands: int = 4, seed: int = 0) -> list[Move]:
    """A script of `entries` commands. A longer one with the same warbands and seed starts the same."""
    return list(islice(moves(Club(warbands, seed)), entries))


def moves(club: Club) -> Iterator[Move]:
    """Accepted commands without end. Each has been played on the club's world when it is yielded."""
    while True:
        yield _next_move(club)


def proposal(club: Club) -> Move | None:
    """What one mover suggests, if anything. The rules may still refuse it."""
    wanted = {each for do in WEIGHTS.keys() - club.played for each in (do, *COMES_AFTER[do])}
    weights = [max(weight, 1) * NOVELTY if do in wanted else weight for do, weight in WEIGHTS.items()]
    (do,) = club.random.choices(list(WEIGHTS), weights) if club.is_full else ["found"]
    fields = MOVERS[do](club)
    if (other := STAND_INS.get(do)) and do in club.played and (other not in club.played or club.entries % 2):
        do, fields = (other, instead) if (instead := MOVERS[other](club)) else (do, fields)
    return None if fields is None else {"do": do, **fields}


def _next_move(club: Club) -> Move:
    for _attempt in range(MOST_FAILURES):
        if (move := proposal(club)) and club.accepts(move):
            return move
    raise RuntimeError(f"No mover finds a legal command after entry {club.entries}.")
