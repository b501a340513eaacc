"""A double is one thing with two origins, whatever is merged, answered, corrected and undone afterwards."""

import shutil
from pathlib import Path

import pytest

from commands.merging.outcome import Outcome
from keelbook import Campaign
from ledger.text.language import speaking
from tests.commands.merging.support import asked, correct, game, gold, merge_both_ways, sheets
from tests.commands.scenes import injury
from tests.support import do, officer

COVE = game("Cove", 13, "Us", "Them")
RECOVERS = {"outcome": "recovered"}


def loot(amount, warband="Us", **more):
    return do("loot", warband=warband, gold=amount, **more)


def gained(campaign, warband="Us"):
    return campaign.sheet(warband).gold - campaign.sheet(warband, 3).gold


def names(campaign):
    return sorted(each.name for each in campaign.battles())


@pytest.fixture
def crossed(club, home, copy_of):
    """Each merges the other's file as it was, and keeps its own."""

    def cross(**answers):
        sent = copy_of(club, "sent")
        club.merge(home.path, **answers)
        home.merge(sent.path, **answers)

    return cross


def test_a_game_that_each_copy_kept_as_its_own_stands_once(club, home, crossed):
    for copy in club, home:
        copy.apply([COVE | {"by": copy.path.stem}, loot(30)])
    crossed(prefer="ours")
    merge_both_ways(club, home)
    assert (names(club), gained(club)) == (["Cove"], 30)


@pytest.mark.parametrize("choice, won", [("ours", 30), ("theirs", 35)])
def test_rival_decisions_are_a_question(club, home, crossed, choice, won):
    club.apply([COVE, loot(30)])
    home.apply([COVE | {"by": "Anna"}, loot(35)])
    crossed(prefer="ours")
    assert asked(club, home) == ["rival-5"]
    merge_both_ways(club, home, prefer=choice)
    assert (names(club), gained(club)) == (["Cove"], won)


@pytest.mark.parametrize("choice, won", [("ours", 5), ("theirs", 10)])
def test_one_thing_here_and_two_there_is_a_question(club, home, copy_of, choice, won):
    for copy in club, home:
        copy.record(gold(5, by=copy.path.stem))
    sent = copy_of(club, "sent")
    club.merge(home.path, prefer="ours")
    home.merge(sent.path, prefer="both")
    assert asked(club, home) == ["rival-4"]
    merge_both_ways(club, home, prefer=choice)
    assert gained(club) == won


def test_two_purchases_that_were_each_taken_for_a_third_are_not_made_one_unasked(club, home, copy_of):
    club.apply([gold(5, date="2026-03-05"), gold(5, date="2026-03-09")])
    shed = copy_of(club, "shed")
    home.record(gold(5, date="2026-03-06"))
    club.merge(home.path, prefer="theirs")
    shed.record(correct(4, gold(5, date="2026-03-02")))
    shed.merge(home.path, prefer="theirs")
    merge_both_ways(club, shed, prefer="ours")
    assert gained(club) == 10


@pytest.mark.parametrize("day", ["2026-03-09", "2026-03-11"])
@pytest.mark.parametrize("change", [correct(4, do("turn", date="2026-03-12")), do("undo")])
def test_a_turn_ends_once_whatever_becomes_of_one_of_its_ends(club, home, copy_of, change, day):
    shed = copy_of(club, "shed")
    club.record(do("turn", date="2026-03-10"))
    home.record(do("turn", date=day))
    shed.merge(club.path)
    shed.merge(home.path)
    home.record(change)
    direct = copy_of(shed, "direct")
    direct.merge(home.path)
    club.merge(home.path)
    merge_both_ways(club, shed)
    assert [each.sheet("Us").turn for each in (club, shed, direct)] == [2, 2, 2]


def test_what_is_typed_later_for_the_twin_that_gave_way_reaches_the_game_that_stayed(club, home):
    club.apply([COVE, game("Reef", 20, "Us", "Dutch")])
    home.record(game("The cove", 13, "Us", "Them"))
    club.merge(home.path, prefer="ours")
    home.record(loot(30, battle="The cove"))
    merge_both_ways(club, home)
    club.record(loot(7, "Them", battle="The cove"))
    club.record(do("luck", warband="Them", gain=1, reason="bold", battle="b:6.1"))
    assert [each.battle for each in club.log() if each.do in ("loot", "luck")] == ["Cove"] * 3
    assert (names(club), gained(club)) == (["Cove", "Reef"], 30)


@pytest.mark.parametrize("entry", [4, 5])
@pytest.mark.parametrize(
    "change, won", [(lambda n: correct(n, gold(9)), 9), (lambda n: do("undo", entry=n), 0)]
)
def test_a_correction_of_either_twin_is_one_of_the_thing(club, home, entry, change, won):
    for copy in club, home:
        copy.record(gold(5, by=copy.path.stem))
    club.merge(home.path, prefer="ours")
    club.record(change(entry))
    assert gained(club) == won
    merge_both_ways(home, club)
    assert gained(home) == won


@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_a_correction_by_a_copy_that_knows_one_account_keeps_what_the_other_filled_in(club, home, choice):
    club.apply([COVE | {"out": ["Mate"], "terrain": "sea"}, injury("Mate", 3, outcome="wounded", misses=1)])
    home.record(COVE | {"out": ["Thug"], "scenario": "Raid"})
    club.merge(home.path, prefer=choice)
    home.record(correct(4, COVE | {"out": ["Foe"], "scenario": "Duel"}))
    merge_both_ways(club, home)
    (told,) = [each.commands[0] for each in club.log() if each.do == "battle" and not each.void]
    assert (sorted(told["out"]), told["scenario"], told["terrain"]) == (["Foe", "Mate"], "Duel", "sea")
    assert officer(club, "Mate").status == "wounded"


@pytest.mark.parametrize("choice, winner, won", [("ours", "Us", 30), ("theirs", "Them", 35)])
def test_two_accounts_of_a_game_are_one_question_and_fill_in_each_other(club, home, choice, winner, won):
    luck = do("luck", warband="Us", gain=1, reason="bold")
    club.apply([COVE | {"out": ["Mate"], "winner": "Us"}, luck, injury("Mate", 6, **RECOVERS), loot(30)])
    home.apply([COVE | {"out": ["Thug"], "winner": "Them", "scenario": "Raid"}, luck])
    home.apply([injury("Thug", 3, outcome="wounded", misses=1), loot(35), loot(8, "Them")])
    lucky = club.sheet("Us").luck
    assert asked(club, home) == ["game-4"]
    merge_both_ways(club, home, prefer=choice)
    (told,) = [each.commands[0] for each in club.log() if each.do == "battle" and not each.void]
    assert (sorted(told["out"]), told["scenario"]) == (["Mate", "Thug"], "Raid") and winner in told["winner"]
    assert (gained(club), gained(club, "Them"), club.sheet("Us").luck) == (won, 8, lucky)
    assert (officer(club, "Thug").status, club.owed()) == ("wounded", [])


@pytest.mark.parametrize("choice", ["ours", "theirs"])
@pytest.mark.parametrize("ended", [True, False])
def test_a_game_typed_as_it_began_and_typed_whole_is_one(club, home, choice, ended):
    club.apply([COVE | {"open": True}, *[do("result", battle="Cove", out=["Mate"])] * ended])
    home.record(COVE | {"out": ["Thug"], "winner": "Us"})
    home.record(do("answer", question=home.owed()[0].id, dice={"injury": 3}, outcome="wounded", misses=1))
    merge_both_ways(club, home, prefer=choice)
    assert (names(club), officer(club, "Thug").status, len(club.owed())) == (["Cove"], "wounded", ended)


@pytest.mark.parametrize("choice", ["ours", "theirs"])
@pytest.mark.parametrize("in_one", [True, False])
def test_an_injury_told_in_one_entry_and_in_two_counts_once(club, copy_of, choice, in_one):
    club.record(COVE | {"out": ["Thug"]})
    home = copy_of(club, "home")
    club.record(injury("Thug", 3, **({"outcome": "wounded", "misses": 1} if in_one else {})))
    home.record(injury("Thug", 3))
    home.record(do("answer", question=home.owed()[0].id, outcome="wounded", misses=1))
    merge_both_ways(club, home, prefer=choice)
    assert (officer(club, "Thug").status, club.owed()) == ("wounded", [])


@pytest.mark.parametrize("way", ["gain", "spend", "lose"])
def test_a_battles_luck_typed_in_both_counts_once(club, copy_of, way):
    club.apply([do("luck", warband="Us", gain=4, reason="a start", date="2026-03-02"), COVE])
    home = copy_of(club, "home")
    for copy, reason in (club, "bold"), (home, "daring"):
        copy.record(do("luck", warband="Us", reason=reason, **{way: 1}))
    once = club.sheet("Us").luck
    assert asked(club, home) == ["award-6"]
    merge_both_ways(club, home, prefer="theirs")
    assert club.sheet("Us").luck == once


@pytest.mark.parametrize("late_here", [True, False])
@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("day", [{}, {"date": "2026-03-14"}, {"date": "2026-03-15"}])
def test_loot_that_is_typed_a_day_late_stays_with_its_battle(club, copy_of, late_here, shared, day):
    club.apply([COVE] * shared)
    home = copy_of(club, "home")
    late, other = (club, home) if late_here else (home, club)
    other.apply([game("Reef", 14, "Us", "Dutch"), loot(30)])
    late.apply([*[COVE] * (not shared), loot(30, **day)])
    merge_both_ways(club, home)
    assert sorted(each.battle for each in club.log() if each.do == "loot") == ["Cove", "Reef"]


def test_three_games_of_one_name_are_three_games_with_the_same_names_everywhere(club, home, copy_of):
    shed = copy_of(club, "shed")
    for copy, day, sides in (
        (club, 20, ("Us", "Them")),
        (home, 13, ("Us", "Dutch")),
        (shed, 6, ("Dutch", "Them")),
    ):
        copy.apply([game("Battle 1", day, *sides), loot(day, sides[0], battle="Battle 1")])
    club.merge(home.path)
    home.merge(shed.path)
    merge_both_ways(club, home)
    shed.merge(club.path)
    for copy in club, home, shed:
        named = {each.commands[0]["gold"]: each.battle for each in copy.log() if each.do == "loot"}
        assert named == {6: "Battle 1", 13: "Battle 1 (2)", 20: "Battle 1 (3)"}


def test_copies_that_kept_an_entry_in_two_languages_agree(club, home, copy_of):
    purse = club.sheet("Us").gold
    club.record(gold(-purse, date="2026-03-05"))
    home.record(gold(1 - purse, date="2026-03-06"))
    sent = copy_of(club, "sent")
    club.merge(home.path, prefer="keep")
    with speaking("ru"):
        home.merge(sent.path, prefer="keep")
    merge_both_ways(club, home)
    assert sheets(club)["Us"]["gold"] == 1 - purse


def test_copies_in_which_an_older_merge_voided_each_others_twin_are_asked_again(
    club, home, crossed, monkeypatch
):
    club.apply([COVE, loot(30)])
    home.apply([COVE | {"by": "Anna"}, loot(35)])
    with monkeypatch.context() as older:
        older.setattr(Outcome, "join", lambda outcome, why, _stays, gone: outcome.amend(why, {gone: ()}))
        crossed(prefer="ours")
    assert asked(club, home) == ["game-4"]
    merge_both_ways(club, home, prefer="theirs")
    assert (names(club), gained(club)) == (["Cove"], 35)


def test_two_players_letters_about_one_game_are_one_question(club, home, copy_of):
    start, phone = club.checkpoint(), copy_of(club, "phone")
    home.apply([COVE | {"out": ["Mate"], "by": "Anna"}, injury("Mate", 6, **RECOVERS), loot(30)])
    phone.apply([COVE | {"name": "The cove", "out": ["Thug"], "winner": "Us", "by": "Boris"}])
    phone.apply([injury("Thug", 6, **RECOVERS), loot(8, "Them")])
    chat = f"{home.letter(start, 'Us')}\n\n{phone.letter(start, 'Them')}"
    merged = club.take_letters(chat, prefer="ours")
    assert [each.id for each in merged.decided] == ["2.game-4"]
    assert (names(club), gained(club), gained(club, "Them"), club.owed()) == (["Cove"], 30, 8, [])
    assert [each.kind for each in club.battles()[0].figures].count("out") == 2


@pytest.mark.parametrize("order", [(5, 6), (6, 5)])
def test_copies_that_an_earlier_release_merged_can_be_merged_again_and_that_undone(tmp_path, order):
    frozen = Path(__file__).parents[2] / "frozen"
    paths = [shutil.copy(frozen / f"format-1-{n}.keelbook", tmp_path) for n in order]
    with Campaign(paths[0]) as ours, Campaign(paths[1]) as theirs:
        ours.record(gold(3, "Larks"))
        theirs.record(gold(4, "Larks"))
        before = sheets(ours), names(ours)
        assert not ours.merge(theirs.path).decided
        ours.record(do("undo"))
        assert (sheets(ours), names(ours)) == before
        ours.merge(theirs.path)
        theirs.merge(ours.path)
        assert (sheets(ours), names(ours)) == (sheets(theirs), names(theirs))


def test_a_twin_that_stands_again_after_an_undo_is_compared_with_a_third(club, home, copy_of):
    shed = copy_of(club, "shed")
    for copy in club, home, shed:
        copy.record(gold(5, by=copy.path.stem))
    club.merge(home.path, prefer="theirs")
    home.record(do("undo"))
    shed.merge(home.path)
    assert asked(club, shed) == ["deed-4"]
    merge_both_ways(club, shed, prefer="ours")
    assert gained(club) == 5


def test_a_correction_that_repeats_a_games_old_name_leaves_the_loot_with_that_game(club, home):
    club.apply([COVE, loot(30, battle="Cove")])
    home.record(game("Cove", 6, "Us", "Dutch"))
    club.merge(home.path)
    club.record(correct(5, loot(35, battle="Cove")))
    assert (club.log()[4].battle, gained(club)) == ("Cove (2)", 35)
