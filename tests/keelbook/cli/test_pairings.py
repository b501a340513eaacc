"""pairings, publish, and ending a turn, in a terminal."""

import pytest

from tests.keelbook.running import complaint, document, printed, run
from tests.projections.league.club import FIVE, GAMES, PUBLISH, fight, states
from tests.support import do


@pytest.fixture
def club(campaign):
    campaign.apply(FIVE)
    return campaign


def test_the_json_is_a_list_of_lists(club):
    assert document("pairings", club.path) == GAMES
    assert document('pairings --absent "Gulls, Terns" --absent Wrens', club.path) == [["Larks", "Otters"]]
    assert "Did you mean “Gulls”" in complaint("pairings --absent Gals", club.path)


@pytest.mark.parametrize("name", ["Sea Hounds", "Salt, Rum", 'The "Best" = $5', "Д'Арси"])
def test_the_line_that_it_prints_publishes_the_suggestion(club, name):
    club.record(do("rename", warband="Gulls", name=name))
    printed(printed("pairings", club.path).splitlines()[-1].strip().removeprefix("keelbook"), club.path)
    published = document("pairings --published", club.path)
    assert [game["warbands"] for game in published["games"]] == [[name, "Larks"], *GAMES[1:]]


def test_a_flag_that_would_do_nothing_is_refused(club):
    assert "--published" in complaint("pairings --at 3", club.path, code=2)
    assert "--absent" in complaint("pairings --published --absent Gulls", club.path, code=2)


def test_publish_offers_the_suggestion_and_else_asks_for_the_games(club):
    printed("publish", club.path, typed=["yes"])
    assert len(states(club)) == 3
    printed("publish", club.path, typed=["no", "Gulls", "Wrens", "", "no"])
    assert states(club) == [("Gulls", "Wrens", "due")]
    printed("publish --games []", club.path)
    assert states(club) == []
    assert "--games" in complaint("publish", club.path, code=2)


def test_ending_a_turn_first_shows_who_has_not_played_and_what_is_owed(club):
    club.apply([PUBLISH, fight("Cove", "Gulls", "Larks", out=["Gulls captain"])])
    declined = run("turn", club.path, typed=[""])
    assert "and no bye: Otters, Terns." in declined.stderr
    assert club.owed()[0].prompt in declined.stderr
    assert (declined.exit_code, club.next_games().turn) == (1, 1)
    assert "Turn 1 ends." in printed("turn", club.path, typed=["yes"])


def test_nothing_is_asked_without_a_terminal_or_when_all_is_done(club):
    assert run("turn", club.path).output.strip() == "#6   Turn 1 ends."
    club.apply([PUBLISH, fight("Cove", "Gulls", "Larks"), fight("Reef", "Otters", "Terns")])
    assert "Turn 2 ends." in printed("turn", club.path, typed=[])
