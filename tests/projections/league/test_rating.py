"""The book's formula, its reasons, and the underdog."""

import pytest

from exports.terminal.battles import briefing_as_text
from projections.league.odds import bonus_for
from tests.projections.league.scenes import book, game, row
from tests.support import do, refusal

VETERAN, NOVICE = 19, 4


def test_the_lines_of_a_rating_add_up_to_the_figure_in_the_standings(club):
    club.apply(
        [
            book(rating={"officer": 5, "xp": 1, "sailor": 2, "ship": 30, "gun": 3}),
            do("sailors", warband="Gulls", change=7, price=0),
            do("ship", warband="Gulls", name="Swift", model="sloop", price=0, guns=4),
        ]
    )
    why = club.why("Gulls", "rating")
    assert [line.change for line in why.lines] == [2 * 5, VETERAN + NOVICE, 7 * 2, 30, 4 * 3]
    assert why.total == sum(line.change for line in why.lines) == row(club, "Gulls").rating


def test_a_captive_counts_and_the_dead_and_dismissed_do_not(club):
    club.apply([book(rating={"officer": 5, "xp": 1}), game("Reef", "Gulls", "Larks", out=["Reed"])])
    club.apply([do("capture", officer="Reed", captor="Larks")])
    assert (row(club, "Gulls").rating, row(club, "Larks").rating) == (2 * 5 + VETERAN + NOVICE, 5 + VETERAN)
    club.apply([do("injury", officer="Reed", dice={"injury": 1}), do("dismiss", officer="Ruiz")])
    assert (row(club, "Gulls").rating, row(club, "Otters").rating) == (5 + VETERAN, 0)


def test_without_a_formula_the_why_says_so_and_the_briefing_has_no_gap(club):
    why = club.why("Gulls", "rating")
    assert (why.total, why.lines) == (None, ())
    assert why.notes == ("The club's book has no formula for the rating.",)
    assert club.briefing(["Gulls", "Larks"]).odds == ()


@pytest.mark.parametrize(("gap", "gold"), [(0, None), (19, None), (20, 5), (49, 5), (50, 10), (500, 10)])
def test_each_gap_that_is_reached_is_a_step(gap, gold):
    bonus = bonus_for({"underdog.gaps": [20, 50], "underdog.gold": 5}, gap)
    assert (bonus and bonus.gold) == gold


def test_the_briefing_reminds_of_the_bonus_and_records_nothing(club):
    club.apply([book(rating={"officer": 10})])
    assert "Larks is 10 behind.\n" in briefing_as_text(club.briefing(["Gulls", "Larks"]))
    club.apply([book(underdog={"luck": 1, "text": "picks the table edge"})])
    said = briefing_as_text(club.briefing(["Gulls", "Larks"]))
    assert "Larks is 10 behind. Underdog's bonus: Luck +1, picks the table edge." in said
    club.apply([game("Reef", "Gulls", "Larks"), do("dismiss", officer="Reed")])
    assert club.sheet("Larks").luck == 2
    assert [side.gap for side in club.briefing(battle="Reef").odds] == [0, 10], "As the sides went in."
    assert club.briefing().odds == (), "The whole club is not one game."


def test_a_bonus_that_could_never_apply_is_refused(club):
    assert "needs a rating" in str(refusal(club, book(underdog={"gold": 5})))
