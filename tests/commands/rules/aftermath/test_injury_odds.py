"""The exact odds under each order of Surgeon and Dodger, by playing every combination of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.commands.scenes import fight, injury, muster
from tests.support import do, man


def odds(campaign, face, order, second_dodge="no"):
    muster(campaign, man("Doc", ability="surgeon"), man("Eel", ability="dodger"))
    readings = {"injury-order": order, "second-dodge": second_dodge}
    campaign.apply(
        [*(do("ruling", id=key, reading=each, reason="odds") for key, each in readings.items()), fight("Eel")]
    )
    ends = Counter()
    for surgeon, *dodger in product(range(1, 7), repeat=3):
        first = campaign.record(
            injury("Eel", face, surgeon, dodger, outcome="wounded", misses=1), dry_run=True
        ).lines[0]
        ends["dodged" if "Dodger" in first else first.rstrip(".").rpartition(": ")[2]] += Fraction(1, 216)
    return ends


@pytest.mark.parametrize("order", ["surgeon-first", "dodger-first"])
def test_from_a_1_the_injury_order_makes_no_difference(campaign, order):
    """Reading A1."""
    assert odds(campaign, 1, order) == {
        "death": Fraction(4, 9),
        "serious wound": Fraction(2, 9),
        "dodged": Fraction(1, 3),
    }


@pytest.mark.parametrize(
    ("order", "chance"), [("surgeon-first", Fraction(2, 9)), ("dodger-first", Fraction(1, 3))]
)
def test_from_a_2_the_dodger_does_better_going_first(campaign, order, chance):
    """Reading A1."""
    assert odds(campaign, 2, order)["dodged"] == chance


@pytest.mark.parametrize(("second", "chance"), [("no", Fraction(9, 27)), ("yes", Fraction(11, 27))])
def test_a_second_dodge_lifts_recovery(campaign, second, chance):
    """Reading A2."""
    assert odds(campaign, 1, "dodger-first", second)["dodged"] == chance
