"""The evening's message tells what is new since the last one, and is short enough to be read."""

import shutil
from datetime import date

import pytest
from click.testing import CliRunner

from keelbook import Campaign, InvalidInput, render, speaking
from keelbook.cli import cli
from tests.commands.scenes import capture, fight, injury, muster
from tests.support import do, found, man

TURN = do("turn", date="2026-03-14")


@pytest.fixture
def club(campaign):
    muster(campaign, man("Mate"), date="2026-03-01")
    campaign.apply([fight("Mate", winner="Us", date="2026-03-06"), do("loot", warband="Us", gold=50)])
    campaign.apply([injury("Mate", 6, outcome="recovered"), TURN])
    return campaign


def correct(entry, *commands):
    return do("correct", entry=entry, with_=list(commands), reason="misread")


def games(campaign, at=None):
    return [game.name for game in campaign.evening(at).games if game.is_new]


def test_straight_after_a_turn_it_tells_that_turn_and_the_next_games(club):
    ended = club.digest()
    assert ended == club.digest("turn:1") and ended.startswith("Turn 1 · 6 March 2026\n\nReef: Us beat Them.")
    club.record(do("publish", games=[["Us", "Them"]]))
    assert "Reef: Us beat Them." in club.digest() and "Next games:\nUs – Them" in club.digest()
    assert club.digest().endswith(f"\n\n{club.checkpoint()}")
    assert "There is no news." in club.digest("turn:2")


def test_games_on_either_side_of_midnight_are_both_told_and_one_day_can_be_picked(club):
    club.apply([fight(name="Dusk", date="2026-03-20"), fight(name="Dawn", date="2026-03-21")])
    assert "Dusk, 20 March 2026: " in club.digest() and "Dawn, 21 March 2026: " in club.digest()
    assert [games(club, at) for at in (date(2026, 3, 20), "21.03.2026", "2026-03-19")] == [
        ["Dusk"],
        ["Dawn"],
        [],
    ]


@pytest.mark.parametrize("way", ["typed", "merged", "letter"])
def test_a_late_game_is_told_when_it_arrives_with_its_day(club, tmp_path, way):
    cove, start = fight(name="Cove", winner="Them", date="2026-03-13"), club.checkpoint()
    with Campaign(shutil.copy(club.path, tmp_path / "home.keelbook")) as home:
        home.record(cove)
        club.record(fight(name="Bay", date="2026-03-20"))
        if way == "typed":
            club.record(cove)
        else:
            club.merge(home.path) if way == "merged" else club.take_letters(home.letter(start, "Us"))
    assert "Turn 2 · 20 March 2026\n\nCove, 13 March 2026: Them beat Us.\n\nBay: " in club.digest()
    club.apply([do("turn"), fight(name="Next")])
    assert [games(club, f"turn:{n}") for n in (1, 2, 3)] == [["Reef"], ["Cove", "Bay"], ["Next"]]


@pytest.mark.parametrize("choice", ["ours", "theirs"])
def test_a_merge_tells_no_game_again_and_hides_none_behind_a_turn_that_ended_in_both(club, tmp_path, choice):
    with Campaign(shutil.copy(club.path, tmp_path / "home.keelbook")) as home:
        club.apply([fight(name="Bay", winner="Us", date="2026-03-20"), do("turn", date="2026-03-21")])
        home.record(fight(name="The bay", winner="Us", date="2026-03-20"))
        home.apply(
            [
                do("battle", name="Fort", warbands=["Us"], solo=True, date="2026-03-21"),
                do("turn", date="2026-03-22"),
            ]
        )
        club.merge(home.path, prefer=choice)
    assert (games(club), club.evening().withdrawn) == (["Fort"], ())


def test_a_change_is_against_what_the_last_message_said(club):
    said = club.sheet("Us").gold
    club.apply([do("loot", warband="Us", gold=10), correct(4, do("loot", warband="Us", gold=30))])
    assert f"Us: gold {said - 10} (−10), Luck 3" in club.digest()
    assert "Earlier entries were corrected: #4." in club.digest()


@pytest.mark.parametrize("same_turn", [True, False])
def test_a_death_that_was_undone_is_no_news(club, same_turn):
    club.apply([fight("Mate", name="Bay"), injury("Mate", 6, outcome="recovered")])
    before, entry = club.digest().rpartition("\n")[0], 8 if same_turn else 5
    club.record(
        correct(entry, injury("Mate", 1))
        | {"also": [] if same_turn else [{"entry": 7, "with": [fight(name="Bay")]}, {"entry": 8, "with": []}]}
    )
    assert "Mate (Us) died." in club.digest()
    club.record(do("undo"))
    assert club.digest().rpartition("\n")[0] == before


def test_what_was_told_and_no_longer_stands_is_withdrawn(club):
    club.apply(
        [
            fight("Mate", name="Bay", winner="Us"),
            injury("Mate", 1),
            fight(name="Cove", winner="Us"),
            do("turn"),
        ]
    )
    club.apply([correct(8, injury("Mate", 6, outcome="recovered")), correct(9)])
    assert club.evening().withdrawn == ("Bay: Mate (Us) died.", "Cove: Us beat Them.")
    assert "died" not in club.digest("turn:2")


def test_a_roll_or_a_result_that_comes_a_turn_later_is_told_then_and_only_then(club):
    club.apply([fight("Mate", name="Bay", winner="Us"), do("turn")])
    club.apply([injury("Mate", 1), fight(name="Cove", open=True)])
    assert (
        "Bay, continued: Mate (Us) died.\n" in club.digest() and "Still being fought:\nCove" in club.digest()
    )
    club.apply([do("turn"), do("result", battle="Cove", winner="Them")])
    assert [games(club, f"turn:{n}") for n in (2, 3, 4)] == [["Bay"], [], ["Cove"]]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_two_eventful_games_take_a_thousand_characters_and_keep_what_matters(campaign, language):
    bands = ["Морские псы", "Чёрная лилия", "Верные короне", "Морские львы"]
    men = [[f"{name} {n}" for name in ("Капитан", "Боцман", "Юнга", "Канонир")] for n in range(4)]
    campaign.apply(found(band, "dutch", *map(man, crew)) for band, crew in zip(bands, men, strict=True))
    campaign.apply([do("remember", figures={"points.win": 3}), do("turn")])
    for name, one, other in ("Солёный риф", 0, 1), ("Мыс виселиц", 2, 3):
        out = [men[other][0], men[other][1], men[one][2]]
        campaign.record(
            do(
                "battle",
                name=name,
                warbands=[bands[one], bands[other]],
                out=out,
                winner=bands[one],
                terrain="sea",
            )
        )
        campaign.apply(
            [do("xp", officer=men[other][3], gain=2), capture(out[1], bands[one]), injury(out[0], 1)]
        )
        campaign.apply(injury(each, 3, outcome="wounded", misses=2) for each in out[1:])
        for side in one, other:
            campaign.record(do("advance", officer=men[side][3], dice={"advance": [1]}, skill="Фехтовальщик"))
            campaign.record(do("loot", warband=bands[side], gold=120))
            campaign.record(
                do("hire", warband=bands[side], **man(f"Новичок {side}", "novice"), dice={"joining": 1})
            )
    campaign.apply([do("turn"), do("publish", games=[bands[::2], bands[1::2]])])
    with speaking(language):
        text = campaign.digest()
        assert "Новичок 0" in render(campaign.evening(), "html"), "The picture has everything."
    assert len(text) <= 1_000
    wanted = [
        "Солёный риф",
        "Мыс виселиц",
        "Капитан 1",
        "Канонир 1",
        "Боцман 3",
        "Канонир 2",
        "1. ",
        f"{bands[0]} – {bands[2]}",
    ]
    assert [each for each in wanted if each not in text] == []


def test_a_huge_evening_fits_one_message_and_names_every_game(campaign):
    names = [f"{'🏴' * 30} {n}" for n in range(60)]
    campaign.apply(found(name, "dutch", man(f"Captain {name}")) for name in names)
    campaign.apply(do("battle", name=f"Fight {n}", warbands=names[n : n + 2]) for n in range(0, 60, 2))
    text = campaign.digest()
    assert 2_000 < len(text.encode("utf-16-le")) // 2 < 4_096
    assert text.count("Fight ") == 30 and text.endswith(campaign.checkpoint())


def test_the_terminal_writes_the_picture_and_refuses_a_turn_to_come(club, tmp_path):
    out = tmp_path / "evening.png"
    assert CliRunner().invoke(cli, ["-f", str(club.path), "digest", "-o", str(out)]).exit_code == 0
    assert out.read_bytes()[16:20] == (1080).to_bytes(4)
    with pytest.raises(InvalidInput, match="There is no turn 9"):
        club.digest("turn:9")
