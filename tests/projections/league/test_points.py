"""Half points, byes, the referee's penalties and shared places. Every figure is made up."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from exports.as_json import to_json
from exports.league.text import points_as_text, standings_as_text
from exports.terminal.book_toml import book_as_toml
from keelbook import Campaign, read_book
from ledger.text.language import speaking
from tests.projections.league.club import FIVE, PUBLISH, TURN, fight
from tests.projections.league.scenes import book, row
from tests.support import do, refusal

SCALE = book(points={"win": 2, "draw": 0.5, "loss": -1, "bye": 1.5})
NO_SHOW = do("points", warband="Gulls", change=-1.5, reason="did not turn up")


@pytest.fixture
def club(campaign):
    campaign.apply([*FIVE, SCALE])
    return campaign


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((half, 0.5) for half in ("0.5", "0,5", "½", ",5", "1/2")),
        *[("2½", 2.5), ("2 1/2", 2.5), ("−½", -0.5), ("-1", -1), ("−1", -1), ("+3", 3), ("3.0", 3)],
    ],
)
def test_points_are_read_as_people_type_them(typed, meant):
    (read,) = read_book(f'points.loss = "{typed}"').values()
    assert (read, type(read)) == (meant, type(meant))


@pytest.mark.parametrize(
    "bad", [0.25, "0,3", "1,500", "11/2", "", "-", "half", True, None, [1], float("inf")]
)
def test_anything_but_halves_is_refused(club, bad):
    assert "whole or end in a half" in str(refusal(club, book(points={"win": bad})))
    assert "whole or end in a half" in str(refusal(club, NO_SHOW | {"change": bad}))


def test_the_book_reads_back_from_its_file(club):
    assert read_book(book_as_toml(club.book())) == club.book().figures


def test_whole_points_stay_whole_and_a_half_is_spelt_for_its_reader(club):
    club.apply([fight(name, "Gulls", rival, draw=True) for name, rival in (("A", "Larks"), ("B", "Terns"))])
    assert [to_json(row(club, name).points).strip() for name in ("Gulls", "Larks")] == ["1", "0.5"]
    assert " 0.5 " in standings_as_text(club.standings())
    with speaking("ru"):
        assert " 0,5 " in standings_as_text(club.standings())


def test_a_published_bye_scores_when_its_turn_ends_and_is_no_game(club):
    club.record(PUBLISH)
    assert row(club, "Wrens").points == 0
    club.apply([TURN, TURN])
    wrens = row(club, "Wrens")
    assert (wrens.points, wrens.byes, wrens.played, wrens.wins, wrens.draws) == (1.5, 1, 0, 0, 0)
    assert (row(club, "Gulls").points, row(club, "Wrens", "turn:1").points) == (0, 1.5)


def test_a_bye_does_not_score_if_it_was_withdrawn_or_the_warband_played_after_all(club):
    club.apply([PUBLISH, do("publish", games=[]), TURN, PUBLISH, TURN])
    assert row(club, "Wrens").points == 1.5
    club.record(fight("Cove", "Gulls", "Wrens", winner="Gulls", as_of="turn:2"))
    assert row(club, "Wrens").points == -1


def test_the_lines_add_up_to_the_points(club):
    club.apply([do("publish", games=[["Gulls"]]), TURN, fight("Cove", "Gulls", "Larks", winner="Gulls")])
    club.apply([fight("Reef", "Gulls", "Terns", winner="Gulls"), fight("Bar", "Gulls", "Otters")])
    docked = club.record(NO_SHOW)
    why = club.why("Gulls", "points")
    assert [(line.detail, line.change, line.entry) for line in why.lines] == [
        ("Cove, Reef", 2 * 2, None),
        ("Turn 1", 1.5, None),
        ("did not turn up", -1.5, docked.entry),
    ]
    assert why.total == row(club, "Gulls").points == 4
    assert "no points: Bar." in points_as_text(why)


def test_a_penalty_is_corrected_and_undone_and_outlives_the_last_battle(club):
    battle, docked = club.apply([fight("Cove", "Gulls", "Larks", winner="Gulls"), NO_SHOW])
    club.record(do("correct", entry=docked.entry, with_=[NO_SHOW | {"change": "-0,5"}], reason="too harsh"))
    assert row(club, "Gulls").points == 2 - 0.5
    club.record(do("undo", entry=battle.entry))
    assert row(club, "Gulls").points == -0.5
    assert club.why("Gulls", "points").lines[0].entry == docked.entry
    club.record(do("correct", entry=docked.entry, with_=[], reason="he was ill"))
    assert row(club, "Gulls").points == 0


def test_penalties_merge_and_one_typed_in_both_copies_is_put_in_question(club, tmp_path):
    with Campaign(shutil.copy(club.path, tmp_path / "away.keelbook")) as away:
        away.record(NO_SHOW | {"warband": "Larks"})
        club.record(NO_SHOW | {"warband": "Terns"})
        club.merge(away.path)
        assert [row(club, name).points for name in ("Larks", "Terns")] == [-1.5, -1.5]
        away.record(NO_SHOW)
        club.record(NO_SHOW | {"reason": "absent"})
        assert len(club.merge(away.path, dry_run=True).questions) == 1


def test_a_penalty_needs_league_points_and_a_change(campaign):
    campaign.apply(FIVE)
    assert "no league points" in str(refusal(campaign, NO_SHOW))
    assert "would move nothing" in str(refusal(campaign, NO_SHOW | {"change": 0}))


def test_equals_share_a_place_in_the_table_and_the_database(club, tmp_path):
    club.apply([fight("Cove", "Terns", "Larks", winner="Terns"), NO_SHOW])
    expected = [(1, 2), (2, 0), (2, 0), (4, -1), (5, -1.5)]
    assert [(each.place, each.points) for each in club.standings()] == expected
    assert [line.split()[0] for line in standings_as_text(club.standings()).splitlines()[1:6]] == [*"12245"]
    club.export(tmp_path / "club.db", "sqlite")
    with closing(sqlite3.connect(tmp_path / "club.db")) as database:
        assert database.execute("select place, points from standings order by id").fetchall() == expected
