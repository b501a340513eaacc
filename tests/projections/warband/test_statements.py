from itertools import accumulate

import pytest

from tests.support import do, found, man

LILY = "Чёрная лилия"


@pytest.mark.parametrize("figure", ["gold", "luck"])
def test_every_statement_adds_up_to_the_sheet_and_gives_reasons(tortuga, figure):
    for warband in tortuga.warbands():
        for point in (4, "turn:1", None):
            lines = tortuga.why(warband, figure, point).lines
            assert [line.balance for line in lines] == list(accumulate(line.change for line in lines))
            assert lines[-1].balance == getattr(tortuga.sheet(warband, point), figure)
            assert all(line.reason for line in lines)


def test_an_aristocrats_luck_line_by_line(tortuga):
    lines = tortuga.why(LILY, "luck").lines
    assert [line.entry for line in lines] == [4, 5, 5, 9, 9, 29, 33, 36, 38, 42]
    assert [line.change for line in lines] == [3, 1, 1, 1, 1, -2, 1, 1, -1, -1]
    assert "doubled" in lines[5].grounds[0] and "captive" in lines[5].grounds[0]


def test_the_floor_says_what_could_not_be_taken(campaign):
    campaign.apply([found("Us", "dutch", man("Cap")), do("luck", warband="Us", lose=4, reason="storm")])
    statement = campaign.why("Us", "luck")
    assert (statement.total, [line.change for line in statement.lines]) == (0, [3, -3])
    assert "1 of the 4 could not be taken" in statement.lines[-1].grounds[0]


def test_why_captain_tells_the_death_and_the_choice(tortuga):
    succession = tortuga.why("Los Fieles", "captain")
    assert (succession.captain, [line.entry for line in succession.lines]) == ("Íñigo", [3, 26, 27])
