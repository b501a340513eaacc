"""KEELBOOK_SIMULATION_SEEDS=200 plays that many campaigns, each as a test of its own.

With more than one, each also has its live read models compared after every move, which is slow.
"""

import os
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from commands.engine.registry import COMMANDS
from tests.simulation.house_rules import HOUSE_RULES
from tests.simulation.live_models import every_live_model
from tests.simulation.simulation import FATES, RESTATING_MOVES, Simulation

LONG_SEEDS = int(os.environ.get("KEELBOOK_SIMULATION_SEEDS", "1"))
MERGING = {"merge", "turn ended twice"}
FEATURES = {
    *("roll", "retry", "dry run", "refusal", "also void", "also keep", "keep_all"),
    *MERGING,
    *HOUSE_RULES,
    *FATES.values(),
    *("late half", "second_half_at_once", "halves typed whole"),
    *("batch", "late roll", "late by its battle", "late by its question"),
    *(f"as_of {kind}" for kind in ("number", "turn", "before", "battle", "day")),
}
MOST_CAMPAIGNS = 40


class Clock:
    """No two saves fall in one second, which would leave a merge to order them by their seals."""

    def __init__(self):
        self.time = datetime.now(UTC)

    def now(self):
        self.time += timedelta(seconds=1)
        return self.time


@pytest.fixture
def simulate(tmp_path_factory, monkeypatch):
    def run(seed, steps, seen, copies=True, watched=False):
        dice, throws = Random(seed), []

        def roll_die(sides):
            throws.append((sides, dice.randint(1, sides)))
            return throws[-1][1]

        monkeypatch.setattr("keelbook.writing.roll_die", roll_die)
        monkeypatch.setattr("ledger.clock.datetime", Clock())
        folder = tmp_path_factory.mktemp(f"seed-{seed}-")
        Simulation(folder, seed, seen, throws, watched=watched).run(steps, copies=copies)

    return run


def test_every_command_and_kind_of_correction_is_simulated(simulate):
    wanted, seen = COMMANDS.keys() | FEATURES | {move.__name__ for move in RESTATING_MOVES}, set()
    for seed in range(MOST_CAMPAIGNS):
        if wanted <= seen:
            break
        simulate(1_000_000 + seed, 100, seen, copies=not seen >= MERGING)
    assert wanted <= seen


@pytest.mark.parametrize("seed", range(LONG_SEEDS))
def test_a_corrected_campaign_equals_one_typed_right_and_as_known_views_stay(simulate, seed):
    simulate(seed, 160, set(), watched=LONG_SEEDS > 1)


def test_every_live_model_equals_a_fresh_one_after_each_command_correction_late_entry_and_merge(simulate):
    wanted, seen = every_live_model() | {"correct", "undo", "late", "merge"}, set()
    for seed in range(0, 8, 2):  # The clubs of even seeds end with a merge.
        simulate(2_000_000 + seed, 50, seen, copies="merge" not in seen, watched=True)
        if wanted <= seen:
            break
    assert wanted - seen == set(), "Reach each live model from `views` in live_models.py."
