"""Seeded legal campaigns, for property tests and benchmarks. To cover a new command, add a mover."""

from collections.abc import Iterator
from itertools import islice

from tools.generator import fighting, upkeep  # noqa: F401 (importing them registers their movers)
from tools.generator.club import MOVERS, WEIGHTS, Club, Move

__all__ = ["MOVERS", "Club", "generate", "moves"]

MOST_FAILURES = 10_000
"""Proposals in a row that may come to nothing before the campaign counts as stuck."""


def generate(entries: int, warbands: int = 4, seed: int = 0) -> list[Move]:
    """A script of `entries` commands. A longer one with the same warbands and seed starts the same."""
    return list(islice(moves(Club(warbands, seed)), entries))


def moves(club: Club) -> Iterator[Move]:
    """Accepted commands without end. Each has been played on the club's world when it is yielded."""
    while True:
        yield _next_move(club)


def _next_move(club: Club) -> Move:
    verbs, weights = list(WEIGHTS), list(WEIGHTS.values())
    for _attempt in range(MOST_FAILURES):
        (do,) = club.random.choices(verbs, weights) if club.is_full else ["found"]
        if (fields := MOVERS[do](club)) is not None and club.accepts(move := {"do": do, **fields}):
            return move
    raise RuntimeError(f"No mover finds a legal command after entry {club.entries}.")
