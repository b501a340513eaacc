"""A game lands in the turn in which it was played. Where its day leaves that open, a person is asked."""

from datetime import date, timedelta

import pytest

from keelbook import WhereItBelongs
from tests.commands.past.test_late_entries import FOUNDING, REEF, TURN
from tests.commands.scenes import fight
from tests.support import do, found, man, officer

OTHERS = found("Others", "dutch", man("Piet"), date="2026-03-01")
PUBLISH = do("publish", games=[["Us", "Them"], ["Others"]])


@pytest.fixture
def club(campaign):
    campaign.apply([*FOUNDING, OTHERS])
    return campaign


def offered(campaign, day, **more):
    """The turns that a person is asked about, the likelier first."""
    doubts = campaign.rehearse([fight(name="Cove", date=day, **more)]).doubts_of(WhereItBelongs)
    return [each.turn for doubt in doubts for each in doubt.place.choices]


def test_a_scripts_game_goes_before_the_wound_that_came_later_and_does_not_serve_it(club):
    club.apply(REEF)
    receipt = club.record(fight(name="Cove", date="2026-03-13"))
    assert [each.name for each in club.battles()] == ["Cove", "Reef"]
    assert (officer(club, "Mate").misses, receipt.belongs) == (1, None)


@pytest.mark.parametrize(
    ("more", "turn"),
    [
        ({"date": "2026-03-14"}, 1),
        ({"date": "2026-03-15"}, 2),
        ({"date": "2026-03-16"}, 2),
        ({"date": "2026-03-14", "as_of": "end"}, 2),
        ({"date": "2026-02-27"}, 2),  # Before its sides were founded.
    ],
)
def test_a_scripts_game_goes_before_a_turn_that_ended_on_a_later_day(club, more, turn):
    club.record(TURN)
    receipt = club.record(fight(name="Cove", **more))
    assert (club.battles()[0].turn, receipt.turn) == (turn, turn)
    assert f"It is a game of turn {turn}." in receipt.lines


def test_a_game_goes_back_over_several_turns(club):
    club.apply([TURN, do("turn", date="2026-03-22"), do("turn", date="2026-03-29")])
    assert club.record(fight(name="Cove", date="2026-03-17")).turn == 2


def test_a_side_that_joined_later_keeps_the_game_from_going_before_it(club):
    club.apply([TURN, found("New", "french", man("Luc"), date="2026-03-02"), do("turn", date="2026-03-22")])
    assert club.record(do("battle", name="Cove", warbands=["Us", "New"], date="2026-03-10")).turn == 2


def test_the_aftermath_in_a_script_follows_its_late_game(club):
    club.apply([TURN, *REEF])
    gold = club.sheet("Us").gold
    club.apply(
        [
            fight(name="Cove", date="2026-03-13"),
            do("loot", warband="Us", gold=30),
            do("xp", officer="Foe", gain=1),
            do("loot", warband="Others", gold=2),
            do("adjust", warband="Us", gold=4, reason="a wager", date="2026-03-25"),
        ]
    )
    assert [entry.do for entry in club.log(battle="Cove")] == ["battle", "loot", "xp"]
    assert (club.sheet("Us", "turn:1").gold, club.sheet("Us").gold) == (gold + 30, gold + 30 + 4)


def test_ending_a_turn_parts_a_script_from_its_late_game(club):
    club.record(TURN)
    club.apply([fight(name="Cove", date="2026-03-13"), do("turn"), do("loot", warband="Us", gold=30)])
    assert [entry.do for entry in club.log(battle="Cove")] == ["battle"]


def test_a_day_that_was_only_taken_from_an_old_battle_places_no_game(club):
    club.apply([fight(date="2026-03-10"), TURN])
    receipts = club.apply([do("xp", officer="Cap", gain=1, battle="Reef"), fight(name="Cove")])
    assert receipts[1].turn == 2


def test_on_the_night_that_a_turn_ended_both_turns_are_offered_and_that_one_first(club):
    club.record(TURN)
    assert [offered(club, f"2026-03-{day}") for day in (14, 15, 16)] == [[1, 2], [1, 2], []]
    assert offered(club, "2026-03-15", as_of="end") == []
    assert club.record(fight(name="Cove", date="2026-03-15")).belongs.as_of == "turn:1"


def test_a_published_game_that_was_not_played_is_offered_its_turn_days_later(club):
    club.apply([PUBLISH, TURN])
    assert (offered(club, "2026-03-18"), club.games_overdue()) == ([1, 2], [("w:1.1", "w:2.1")])
    other_game = do("battle", name="Bay", warbands=["Us", "Others"], date="2026-03-18")
    assert club.rehearse([other_game]).doubts == ()
    club.record(fight(date="2026-03-18", as_of="turn:1"))
    assert club.games_overdue() == []


def test_a_game_that_is_published_again_is_likelier_to_be_the_new_turns(club):
    club.apply([PUBLISH, TURN, PUBLISH])
    assert (offered(club, "2026-03-15"), offered(club, "2026-03-18")) == ([1, 2], [2, 1])


def test_a_later_battle_with_a_mistyped_year_draws_no_game_before_it(club):
    club.record(fight(date=str(date.today() + timedelta(days=365))))
    assert offered(club, "2026-03-18") == []
