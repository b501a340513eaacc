"""Many copies converge on the simulation's own account. KEELBOOK_COPY_SEEDS asks for more seeds."""

import os
from collections import Counter

import pytest

from tests.simulation.many_copies import ManyCopies
from tests.simulation.test_simulation import Clock

SEEDS = int(os.environ.get("KEELBOOK_COPY_SEEDS", "5"))
MOST_SEEDS = 40
WANTED = {"game", "deed", "rival", "namesake", "correction", "undo", "merge undone", "undone", "letter"}


def test_every_real_thing_counts_once_in_every_copy(tmp_path_factory, monkeypatch):
    monkeypatch.setattr("ledger.clock.datetime", Clock())
    seen = Counter()
    for seed in range(max(SEEDS, MOST_SEEDS)):
        if seed >= SEEDS and WANTED.issubset(+seen):
            break
        print(f"seed {seed}")
        seen += ManyCopies(seed, tmp_path_factory.mktemp("copies")).run()
    assert WANTED.issubset(+seen)


@pytest.mark.parametrize(
    "seed, undone",
    [
        (466, 0.15),
        (23, 0.5),
        (69, 0.5),
        (88, 0.5),
        (238, 0.5),
        (382, 0.6),
        (272, 0.7),
        (285, 0.7),
        (335, 0.7),
    ],
)
def test_undos_of_merges_that_held_undos_lose_and_double_nothing(tmp_path, monkeypatch, seed, undone):
    monkeypatch.setattr("ledger.clock.datetime", Clock())
    assert ManyCopies(seed, tmp_path, undone).run()["merge undone"] >= 2
