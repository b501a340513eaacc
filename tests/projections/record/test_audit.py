from fractions import Fraction
from math import comb

import pytest

from projections.record.audit import usual
from tests.commands.scenes import fight, injury, luck, muster
from tests.keelbook.running import printed
from tests.support import do, man


def test_each_oddity_is_listed_under_whoever_brought_it_about(campaign):
    muster(campaign, man("Purser", ability="treasurer"), nation="dutch")
    campaign.apply(
        [
            do("loot", warband="Us", gold=5, roll=True, by="North"),
            do("undo", by="Referee"),
            luck(spend=9, override="played on", by="North"),
            luck(gain=1, date="2020-01-01", by="South"),
        ]
    )
    found = {
        author.by: [(each.entry, each.kind) for each in author.findings]
        for author in campaign.audit().authors
    }
    assert found == {
        None: [],
        "North": [(5, "override")],
        "Referee": [(4, "correction"), (4, "voided-roll"), (4, "voided-roll")],
        "South": [(6, "back-dated")],
    }
    assert "the rule “no spending beyond the Luck in hand”. Recorded anyway: played on." in " ".join(
        printed("audit", campaign.path).split()
    )


def test_dice_are_counted_once_each_by_warband_and_author(campaign):
    muster(campaign, man("Eel", ability="dodger"))
    campaign.apply([fight("Eel"), do("injury", officer="Eel", dice={"dodger": 5}, by="North")])
    campaign.record(injury("Eel", 1, by="North"))
    (tally,) = campaign.audit().dice
    assert (tally.warband, tally.by, tally.source, tally.faces) == (
        "Us",
        "North",
        "table",
        (1, 0, 0, 0, 1, 0),
    )
    assert "prove little" in printed("audit", campaign.path)


@pytest.mark.parametrize(("throws", "sides"), [(1, 6), (12, 6), (60, 6), (300, 6), (40, 3)])
def test_the_usual_range_is_the_tightest_that_leaves_a_fortieth_on_each_side(throws, sides):
    odds = [Fraction(comb(throws, n) * (sides - 1) ** (throws - n), sides**throws) for n in range(throws + 1)]
    low, high = usual(throws, sides)
    assert sum(odds[:low]) <= Fraction(1, 40) < sum(odds[: low + 1])
    assert sum(odds[high + 1 :]) <= Fraction(1, 40) < sum(odds[high:])
