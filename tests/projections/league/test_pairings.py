"""Suggested and published games in a campaign."""

import shutil

import pytest

from keelbook import Campaign, InvalidInput
from tests.projections.league.club import FIVE, GAMES, PUBLISH, TURN, fight, states
from tests.support import do, found, man, refusal

DUE = [("Gulls", "Larks", "due"), ("Otters", "Terns", "due"), ("Wrens", "bye")]
OTHERWISE = do("publish", games=[["Gulls", "Wrens"]])


@pytest.fixture
def club(campaign):
    campaign.apply(FIVE)
    return campaign


@pytest.fixture
def away(club, tmp_path):
    with Campaign(shutil.copy(club.path, tmp_path / "away.keelbook")) as copy:
        yield copy


def test_a_suggestion_records_nothing(club):
    before = club.checkpoint()
    assert (club.pairings(), club.checkpoint()) == (GAMES, before)


def test_the_absent_the_retired_and_those_who_have_played_are_left_out(club):
    club.apply([fight("Cove", "Gulls", "Otters", open=True), do("retire", warband="Terns")])
    assert club.pairings() == [["Larks", "Wrens"]]
    assert club.pairings(["larks"]) == [["Wrens"]]
    with pytest.raises(InvalidInput, match="Did you mean “Larks”"):
        club.pairings(["Lurks"])


def test_any_turn_without_a_game_is_a_bye_and_a_second_is_worse_than_a_rematch(club):
    club.apply([fight("Cove", "Gulls", "Larks"), fight("Reef", "Otters", "Terns"), TURN])
    club.apply([fight("Bay", "Gulls", "Larks"), fight("Cape", "Terns", "Wrens"), TURN])
    club.apply([fight("Key", "Gulls", "Terns"), fight("Bar", "Otters", "Wrens"), TURN])
    assert club.pairings(["Terns", "Larks"]) == [["Otters", "Wrens"], ["Gulls"]]


def test_a_newcomer_does_not_sit_out_his_first_turn(club):
    club.apply([fight("Cove", "Gulls", "Larks"), TURN, found("Puffins", "dutch", man("Piet"))])
    assert ["Puffins"] not in club.pairings(["Otters", "Terns", "Wrens"])


def test_the_leader_gets_no_bye_for_being_apart_in_rating(club):
    club.apply(
        [do("remember", figures={"rating.sailor": 1}), do("sailors", warband="Gulls", change=1, price=0)]
    )
    club.apply([do("luck", warband=name, gain=n, reason="omen") for name, n in (("Gulls", 2), ("Wrens", 1))])
    assert club.pairings()[-1] == ["Terns"]


def test_a_late_joiner_has_had_no_byes(club):
    club.apply([TURN, TURN, TURN, found("Puffins", "dutch", man("Piet"))])
    assert club.pairings(["Wrens"])[-1] == ["Puffins"]
    club.record(do("rename", warband="Gulls", name="Skuas"))
    notes = [game.notes for game in club.weigh_games([["Puffins"], ["Skuas"]])]
    assert notes == [(), ("Earlier byes: 3.",)]


def test_where_pairings_are_published_only_the_published_bye_is_one(club):
    club.apply([PUBLISH, TURN])
    assert [game.notes for game in club.weigh_games([["Gulls"], ["Wrens"]])] == [(), ("Earlier byes: 1.",)]
    assert club.pairings()[-1] == ["Terns"]


def test_one_players_warbands_are_kept_apart(club):
    club.apply([do("player", warband="Gulls", name="Алёна"), do("player", warband="Larks", name="алена")])
    assert club.pairings() == [["Gulls", "Otters"], ["Larks", "Terns"], ["Wrens"]]
    assert club.weigh_games([["Gulls", "Larks"]])[0].notes == ("One player's warbands meet here.",)


def test_winners_meet_winners(club):
    club.apply(
        [fight("Cove", "Gulls", "Larks", winner="Larks"), fight("Reef", "Otters", "Terns", winner="Terns")]
    )
    club.record(TURN)
    assert club.pairings(["Wrens"]) == [["Larks", "Terns"], ["Gulls", "Otters"]]


def test_of_those_with_no_bye_the_lower_in_the_standings_rests(club):
    club.apply([fight("Cove", "Gulls", "Larks"), fight("Reef", "Otters", "Terns", draw=True), TURN])
    club.record(do("remember", figures={"points.draw": 1}))
    assert club.pairings(["Terns", "Larks"]) == [["Otters", "Wrens"], ["Gulls"]]


def test_near_ratings_meet_and_the_game_shows_the_gap_and_the_bonus(club):
    club.record(do("remember", figures={"rating.sailor": 2, "underdog.gold": 15}))
    club.apply([do("sailors", warband=name, change=n, price=0) for name, n in (("Gulls", 10), ("Terns", 9))])
    games = club.pairings(["Wrens"])
    assert games == [["Gulls", "Terns"], ["Larks", "Otters"]]
    club.record(do("publish", games=games))
    game = club.next_games().games[0]
    assert [side.gap for side in game.odds] == [0, 2 * (10 - 9)]
    assert "Terns is 2 behind. Underdog's bonus: gold +15." in game.notes


def test_a_published_game_is_due_then_open_then_played(club):
    assert club.record(PUBLISH).lines == (
        "Pairings for turn 1: Gulls – Larks; Otters – Terns; Wrens has a bye.",
    )
    assert states(club) == DUE
    club.record(fight("Cove", "Larks", "Gulls", open=True))
    assert states(club)[0] == ("Larks", "Gulls", "open")
    club.record(do("result", battle="Cove"))
    assert states(club) == [("Larks", "Gulls", "played"), *DUE[1:]]
    assert states(club, 6) == DUE


def test_republishing_replaces_the_games_but_hides_no_battle_and_can_be_undone(club):
    club.apply([PUBLISH, fight("Reef", "Otters", "Terns"), OTHERWISE])
    assert states(club) == [("Gulls", "Wrens", "due"), ("Otters", "Terns", "played")]
    assert club.next_games().unpaired == ("Larks",)
    club.record(do("undo", entry=8))
    assert states(club)[0] == DUE[0]
    club.record(do("publish", games=[]))
    assert (club.next_games().published, states(club)) == (None, [])


@pytest.mark.parametrize(
    ("games", "said"),
    [
        ([["Gulls", "Larks"], ["gulls"]], "Gulls is listed twice."),
        ([["Gulls", "Gulls"]], "Gulls is listed twice."),
        ([["Gulls", "Lurks"]], "Did you mean “Larks”"),
        ([["Gulls", "Wrens"]], "Wrens retired in entry 6."),
        ([[]], "at least one warband"),
        (["Gulls", "Larks"], "In games[1]"),
        ([["Gulls"] * 7], "The limit is 6"),
    ],
)
def test_bad_games_are_refused(club, games, said):
    club.record(do("retire", warband="Wrens"))
    assert said in str(refusal(club, do("publish", games=games)))


def test_a_retirement_calls_the_game_off_and_a_rename_follows(club):
    club.apply([PUBLISH, do("retire", warband="Larks"), do("retire", warband="Wrens")])
    club.record(do("rename", warband="Terns", name="Skuas"))
    assert states(club) == [("Gulls", "off"), ("Otters", "Skuas", "due")]
    assert club.next_games().games[0].notes == ("Larks has retired.",)


def test_the_odd_one_may_join_a_game(club):
    club.apply([PUBLISH, fight("Cove", "Gulls", "Larks", "Wrens")])
    assert states(club) == [("Gulls", "Larks", "Wrens", "played"), DUE[1]]


def test_pairings_lapse_with_their_turn_and_a_late_game_counts_in_its_own(club):
    club.apply([PUBLISH, TURN])
    assert states(club) == []
    club.apply([PUBLISH, fight("Cove", "Gulls", "Larks", as_of="turn:1")])
    assert states(club) == DUE
    assert club.next_games().games[0].notes == ("A rematch. Earlier meetings: 1.",)
    assert states(club, "turn:1")[0] == ("Gulls", "Larks", "played")


def test_pairings_can_be_corrected_and_published_late(club):
    club.apply([PUBLISH, do("correct", entry=6, with_=[OTHERWISE], reason="misread")])
    assert states(club) == [("Gulls", "Wrens", "due")]
    club.apply([TURN, PUBLISH | {"as_of": "turn:1"}])
    assert (states(club), states(club, "place:9")) == ([], DUE)


def test_what_is_undone_leaves_out_a_published_bye(club):
    club.apply([PUBLISH, fight("Cove", "Gulls", "Larks", open=True)])
    assert club.next_games().undone == (
        "No game in this turn, and no bye: Otters, Terns.",
        "Published and not played: Otters – Terns.",
        "Cove has no result yet.",
    )


def test_a_game_from_another_copy_counts_as_played(club, away):
    club.record(PUBLISH)
    away.record(fight("Cove", "Gulls", "Larks"))
    club.merge(away.path)
    assert states(club)[0] == ("Gulls", "Larks", "played")


@pytest.mark.parametrize(("choice", "games"), [("ours", DUE), ("theirs", [("Gulls", "Wrens", "due")])])
def test_of_pairings_published_in_both_copies_the_referee_chooses(club, away, choice, games):
    club.record(PUBLISH)
    away.record(OTHERWISE)
    assert [each.id for each in club.merge(away.path, dry_run=True).questions] == ["pairings-1"]
    club.merge(away.path, prefer=[choice])
    away.merge(club.path)
    assert states(club) == states(away) == games


def test_the_same_pairings_in_both_copies_need_no_question(club, away):
    club.record(PUBLISH)
    away.record(PUBLISH)
    club.merge(away.path)
    assert states(club) == DUE


def test_a_merge_does_not_pass_off_last_turns_pairings_as_this_turns(club, away):
    club.apply([TURN, PUBLISH])
    away.record(OTHERWISE)
    club.merge(away.path, prefer=["void"])
    away.merge(club.path)
    assert states(club) == states(away) == DUE
