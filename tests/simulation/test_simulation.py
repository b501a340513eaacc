"""KEELBOOK_SIMULATION_SEEDS=200 plays that many campaigns, each as a test of its own."""

import os
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from commands.engine.registry import COMMANDS
from tests.simulation.moves import RESTATING
from tests.simulation.simulation import FATES, RESTATING_MOVES, Simulation
from tools.generator import MOVERS

LONG_SEEDS = int(os.environ.get("KEELBOOK_SIMULATION_SEEDS", "1"))
MERGING = {"merge", "turn ended twice"}
FEATURES = {
    *("roll", "retry", "dry run", "refusal", "also void", "also keep", "keep_all"),
    *MERGING,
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
    def run(seed, steps, seen, copies=True):
        dice, throws = Random(seed), []

        def roll_die(sides):
            throws.append((sides, dice.randint(1, sides)))
            return throws[-1][1]

        monkeypatch.setattr("keelbook.writing.roll_die", roll_die)
        monkeypatch.setattr("keelbook.writing.datetime", Clock())
        Simulation(tmp_path_factory.mktemp(f"seed-{seed}-"), seed, seen, throws).run(steps, copies=copies)

    return run


def test_every_command_has_a_mover_or_a_restating_move():
    assert MOVERS.keys() | RESTATING.keys() == COMMANDS.keys()


def test_every_command_and_kind_of_correction_is_simulated(simulate):
    wanted, seen = COMMANDS.keys() | FEATURES | {move.__name__ for move in RESTATING_MOVES}, set()
    for seed in range(MOST_CAMPAIGNS):
        if wanted <= seen:
            break
        simulate(1_000_000 + seed, 100, seen, copies=not seen >= MERGING)
    assert wanted <= seen


@pytest.mark.parametrize("seed", range(LONG_SEEDS))
def test_a_corrected_campaign_equals_one_typed_right_and_as_known_views_stay(simulate, seed):
    simulate(seed, 160, set())
