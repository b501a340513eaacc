"""The league table: results, points, order, who met whom and players' names."""

import json
import sqlite3
from contextlib import closing

from exports.as_json import to_json
from exports.league.text import standings_as_text
from tests.projections.league.scenes import book, game, row
from tests.support import do


def record(campaign, warband, at=None):
    own = row(campaign, warband, at)
    return own.played, own.wins, own.draws, own.losses


def order(campaign):
    return [each.warband for each in campaign.standings()]


def test_points_and_rating_are_absent_until_the_book_has_one_of_their_keys(club):
    club.apply([game("Reef", "Gulls", "Larks", winner="Gulls")])
    first = json.loads(to_json(club.standings()))[0]
    assert (first["warband"], first["points"], first["rating"]) == ("Gulls", None, None)
    assert not {"Points", "Rating"} & set(standings_as_text(club.standings()).split())
    club.apply([book(points={"draw": 1})])
    assert (row(club, "Gulls").points, row(club, "Gulls").rating) == (0, None)
    assert "Points" in standings_as_text(club.standings())


def test_each_kind_of_result_is_counted(club):
    club.apply(
        [
            book(points={"win": 100, "draw": 10, "loss": 1}),
            game("Won", "Gulls", "Larks", winner="Gulls"),
            game("Drawn", "Gulls", "Larks", draw=True),
            game("Unsaid", "Gulls", "Otters"),
            game("Struck", "Gulls", "Otters", surrender={"by": "Gulls", "to": "Otters"}),
            game("Alone", "Gulls", solo=True, winner="Gulls"),
            game("Under way", "Gulls", "Larks", open=True),
        ]
    )
    assert [record(club, each) for each in ("Gulls", "Larks", "Otters")] == [
        (5, 2, 1, 1),
        (2, 0, 1, 1),
        (2, 1, 0, 0),
    ]
    gulls = row(club, "Gulls")
    assert (gulls.points, gulls.battles) == (2 * 100 + 10 + 1, 6)
    assert [(met.rival, met.played, met.wins, met.draws, met.losses) for met in gulls.met] == [
        ("Larks", 2, 1, 1, 0),
        ("Otters", 2, 0, 0, 1),
    ]


def test_two_who_lost_the_same_game_have_met_and_not_beaten_each_other(club):
    club.apply([game("Melee", "Gulls", "Larks", "Otters", winner="Otters")])
    assert [(met.rival, met.played, met.losses) for met in row(club, "Gulls").met] == [
        ("Larks", 1, 0),
        ("Otters", 1, 1),
    ]


def test_the_book_at_the_point_prices_all_games(club):
    club.apply([game("Reef", "Gulls", "Larks", winner="Gulls"), book(points={"win": 3}), do("turn")])
    club.apply([book(points={"win": 2}), game("Cove", "Gulls", "Larks", winner="Gulls")])
    assert [row(club, "Gulls", at).points for at in (4, "turn:1", "before:Cove", None)] == [None, 3, 2, 2 * 2]


def test_points_come_before_wins(club):
    drawn = [game(name, "Larks", "Otters", draw=True) for name in ("One", "Two")]
    club.apply([game("Alone", "Gulls", solo=True, winner="Gulls"), *drawn])
    assert order(club) == ["Gulls", "Otters", "Larks"]
    club.apply([book(points={"win": 3, "draw": 2})])
    assert order(club) == ["Otters", "Larks", "Gulls"]


def test_a_retired_winner_goes_last_and_its_games_still_count(club):
    club.apply([book(points={"win": 3, "loss": 1}), game("Reef", "Gulls", "Larks", winner="Gulls")])
    club.apply([do("retire", warband="Gulls")])
    assert order(club) == ["Larks", "Otters", "Gulls"]
    assert [each.warband for each in club.chronicle().standings] == order(club)
    assert "Gulls" not in standings_as_text(club.standings()).partition("Who met whom")[2]


def test_a_corrected_result_moves_the_table(club):
    club.apply([book(points={"win": 3, "draw": 1}), game("Reef", "Gulls", "Larks", winner="Gulls")])
    club.apply([do("correct", entry=5, with_=[game("Reef", "Gulls", "Larks", draw=True)], reason="a tie")])
    assert (row(club, "Gulls").points, row(club, "Larks").points) == (1, 1)


def test_a_players_name_reaches_the_terminal_the_digest_and_the_database(club, tmp_path):
    club.apply([book(points={"win": 3}), do("player", warband="Gulls", name="Anna")])
    club.apply([game("Reef", "Gulls", "Larks", winner="Gulls")])
    assert "Gulls (Anna)" in standings_as_text(club.standings())
    assert "1. Gulls (Anna): points 3" in club.digest()
    club.export(tmp_path / "club.db", "sqlite")
    with closing(sqlite3.connect(tmp_path / "club.db")) as database:
        query = "select player, points from standings s join warbands w on w.id = s.warband order by s.id"
        assert database.execute(query).fetchall() == [("Anna", 3), (None, 0), (None, 0)]
    club.apply([do("player", warband="Gulls")])
    assert (row(club, "Gulls").player, row(club, "Gulls", 5).player) == (None, "Anna")
