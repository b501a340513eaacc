"""Halves of a battle, and confirmations of it, that were typed in different copies."""

import pytest

from tests.commands.merging.conftest import FOUNDING
from tests.commands.merging.support import asked, game, gold, merge_both_ways, sheets
from tests.commands.scenes import capture, injury
from tests.support import do, found, man, officer

COVE = game("Cove", 13, "Us", "Them", winner="Us")
LOOT = do("loot", warband="Us", gold=30)
RECOVERS = injury("Thug", 6, outcome="recovered")


def half(*aftermath, **side):
    return [command | {"battle": "Cove"} for command in (do("side", **side), *aftermath)]


def confirm(warband, battle="Cove"):
    return do("confirm", battle=battle, warband=warband)


def confirmed_by(*copies):
    (found,) = {battle.confirmed_by for copy in copies for battle in copy.battles()}
    return found


@pytest.fixture
def fought(club, copy_of):
    club.record(COVE)
    return club, copy_of(club, "home")


@pytest.mark.parametrize("half_is_here", [True, False])
@pytest.mark.parametrize("other", [[], [do("side", battle="Cove", out=["Thug"]), RECOVERS]])
def test_a_half_takes_its_place_on_the_slip_as_if_typed_in_one_copy(campaign, copy_of, half_is_here, other):
    us = found("Us", "dutch", man("Cap"), man("Mate", ability="treasurer"), date="2026-03-01")
    campaign.apply([us, FOUNDING[1], COVE])
    home, single = copy_of(campaign, "home"), copy_of(campaign, "single")
    first = [*other, LOOT | {"dice": {"treasurer": [3, 4]}}, do("turn")]
    second = half(capture("Mate"), injury("Mate", 6, outcome="recovered"), out=["Mate"])
    for copy, script in zip(
        (home, campaign) if half_is_here else (campaign, home), (first, second), strict=True
    ):
        copy.apply(script)
        single.apply(script)
    merge_both_ways(campaign, home)
    assert sheets(campaign) == sheets(single)
    assert campaign.sheet("Us").gold == campaign.sheet("Us", 3).gold + 30


def test_the_same_half_in_both_copies_counts_once(fought):
    club, home = fought
    for copy in fought:
        copy.apply(half(RECOVERS, LOOT, out=["Thug"], by=copy.path.stem))
    merge_both_ways(club, home, prefer="ours")
    assert [each.kind for each in club.battles()[0].figures] == ["won", "out", "injury", "loot"]
    assert club.sheet("Us").gold == club.sheet("Us", 3).gold + 30


@pytest.mark.parametrize("choice, status, won", [("ours", "fit", 30), ("theirs", "wounded", 35)])
def test_halves_that_differ_on_one_injury_and_one_loot_are_put_to_the_referee(fought, choice, status, won):
    club, home = fought
    club.apply(half(RECOVERS, LOOT, out=["Thug"], by="Olga"))
    home.apply(half(injury("Thug", 3, outcome="wounded", misses=1), LOOT | {"gold": 35}, out=["Thug"]))
    assert asked(club, home) == ["answer-6", "award-7"]
    merge_both_ways(club, home, prefer=choice)
    assert (officer(club, "Thug").status, club.owed()) == (status, [])
    assert club.sheet("Us").gold == club.sheet("Us", 3).gold + won


def test_halves_that_name_different_winners_are_not_merged_unasked(club, copy_of):
    club.record(game("Cove", 13, "Us", "Them"))
    home = copy_of(club, "home")
    club.apply(half(winner="Us"))
    home.apply(half(winner="Them"))
    (question,) = club.merge(home.path, dry_run=True).questions
    assert (question.id, question.choices) == ("half-5", ("ours", "theirs"))
    merge_both_ways(club, home, prefer="theirs")
    assert [each.commands[0].get("winner") for each in club.log() if each.do == "side"] == [None, ["Them"]]


def test_the_two_sides_may_confirm_in_different_copies(fought):
    club, home = fought
    club.apply([gold(5), confirm("Us")])
    home.record(confirm("Them"))
    merge_both_ways(club, home)
    assert confirmed_by(club, home) == ("Us", "Them")


@pytest.mark.parametrize("confirmed_here", [True, False])
def test_a_confirmation_lapses_when_the_other_copy_has_added_to_the_battle(fought, confirmed_here):
    club, home = fought
    (club if confirmed_here else home).record(confirm("Them"))
    (home if confirmed_here else club).apply(half(out=["Mate"]))
    merge_both_ways(club, home)
    assert confirmed_by(club, home) == ()
    for copy in fought:
        (lapsed,) = copy.battles()[0].confirmations
        assert (lapsed.gone, len(lapsed.come)) == ((), 1) and "Mate" in lapsed.come[0]
    club.record(do("undo", entry=6 if confirmed_here else 5))
    assert confirmed_by(club) == ("Them",)


@pytest.mark.parametrize("choice", ["ours", "theirs"])
@pytest.mark.parametrize("loot", [30, 35])
def test_a_confirmation_of_a_double_passes_to_the_game_that_stays(club, home, choice, loot):
    club.apply([COVE, LOOT])
    home.apply([COVE | {"name": "The cove"}, LOOT | {"gold": loot}, confirm("Them", "The cove")])
    merge_both_ways(club, home, prefer=choice)
    for copy in club, home:
        (battle,) = copy.battles()
        assert [each.stands for each in battle.confirmations] == [loot == 30 or choice == "theirs"]


@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_a_half_of_a_double_is_added_to_the_game_that_stays(club, home, choice):
    club.record(COVE | {"name": "The cove"})
    home.apply([COVE, *half(RECOVERS, out=["Thug"]), confirm("Us")])
    merge_both_ways(club, home, prefer=choice)
    assert [each.kind for each in club.battles()[0].figures] == ["won", "out", "injury"]
    assert confirmed_by(club, home) == ("Us",)


def test_a_confirmation_follows_a_game_that_is_renamed(club, home):
    club.record(game("Cove", 6, "Us", "Dutch"))
    home.apply([COVE, confirm("Them")])
    merge_both_ways(club, home)
    assert {each.name: each.confirmed_by for each in home.battles()} == {"Cove": (), "Cove (2)": ("Them",)}


@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_a_battle_stays_confirmed_if_a_sides_founding_gave_way(club, home, choice):
    club.record(found("New", "french", man("Luc"), gold=400))
    home.apply([found("New", "french", man("Luc"), gold=410), game("Cove", 13, "Us", "New", winner="New")])
    home.apply([do("xp", officer="Luc", gain=1), confirm("Us"), confirm("New")])
    merge_both_ways(club, home, prefer=choice)
    assert confirmed_by(club, home) == ("Us", "New")
