"""The matching over seeded seasons, against every possible round where there are few enough."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from projections.league.matching import Entrant, fairest_round


class Season:
    def __init__(self, size, seed):
        self.random = Random(seed)
        self.names = [f"w{n}" for n in range(size)]
        self.byes, self.met = Counter(), {name: Counter() for name in self.names}
        self.ratings = {name: self.random.randint(0, 40) for name in self.names}

    def suggest(self, present):
        return fairest_round([Entrant(n, self.byes[n], self.met[n], self.ratings[n]) for n in present])

    def play(self, games):
        pairs = [game for game in games if len(game) == 2]
        self.byes.update(set(self.names) - {name for pair in pairs for name in pair})
        for one, other in pairs:
            self.met[one][other] += 1
            self.met[other][one] += 1

    def play_anyhow(self):
        present = [name for name in self.names if self.random.random() < 0.85]
        self.random.shuffle(present)
        self.play([present[first : first + 2] for first in range(0, len(present), 2)])

    def unfairness(self, games):
        meetings = [self.met[game[0]][game[1]] for game in games if len(game) == 2]
        byes = sum(self.byes[game[0]] for game in games if len(game) == 1)
        return byes, sum(map(bool, meetings)), sum(meetings)

    def gaps(self, games):
        return sum((self.ratings[game[0]] - self.ratings[game[1]]) ** 2 for game in games if len(game) == 2)


def every_round(names):
    if len(names) % 2:
        for resting in names:
            yield from ([*games, (resting,)] for games in every_round([n for n in names if n != resting]))
    elif names:
        for rival in names[1:]:
            yield from (
                [(names[0], rival), *games] for games in every_round([n for n in names[1:] if n != rival])
            )
    else:
        yield []


@pytest.mark.parametrize("size", range(3, 11))
def test_no_other_round_is_fairer(size):
    for seed in range(4):
        season = Season(size, seed)
        for _turn in range(size + 3):
            present = [name for name in season.names if season.random.random() < 0.9]
            games = season.suggest(present)
            assert sorted(name for game in games for name in game) == present
            assert season.unfairness(games) == min(map(season.unfairness, every_round(present)))
            season.play_anyhow()


@pytest.mark.parametrize("size", range(7, 11))
def test_of_equally_fair_rounds_it_takes_the_nearest_ratings(size):
    for seed in range(5):
        season = Season(size, seed)
        season.play_anyhow()
        best = min((season.unfairness(each), season.gaps(each)) for each in every_round(season.names))
        games = season.suggest(season.names)
        assert (season.unfairness(games), season.gaps(games)) == best


@pytest.mark.parametrize("size", range(3, 31))
def test_a_club_that_follows_it_has_no_rematch_and_no_second_bye(size):
    season = Season(size, size)
    for _turn in range(min(size - 1, 7)):
        games = season.suggest(season.names)
        assert games == season.suggest(season.names)
        assert sorted(name for game in games for name in game) == sorted(season.names)
        assert list(map(len, games)) == [2] * (size // 2) + [1] * (size % 2)
        assert season.unfairness(games) == (0, 0, 0)
        season.play(games)


@pytest.mark.parametrize("size", range(11, 31))
def test_after_a_disorderly_season_no_exchange_of_rivals_is_fairer(size):
    season = Season(size, size)
    for _turn in range(size * 2):
        season.play_anyhow()
    games = season.suggest(season.names)
    assert sorted(name for game in games for name in game) == sorted(season.names)
    for one, other in combinations(games, 2):
        fairest = min(map(season.unfairness, every_round([*one, *other])))
        assert season.unfairness([one, other]) == fairest


@pytest.mark.parametrize("size", range(3, 9))
def test_a_small_club_gets_a_whole_round_robin(size):
    for seed in range(25):
        season = Season(size, seed)
        for _turn in range(size - 1 + size % 2):
            season.play(season.suggest(season.names))
        assert all(season.met[one][other] == 1 for one, other in combinations(season.names, 2))


def test_a_second_bye_is_worse_than_a_rematch():
    field = [Entrant("a", 1, {"b": 5}), Entrant("b", 1, {"a": 5}), Entrant("c", 0, {})]
    assert fairest_round(field) == [("a", "b"), ("c",)]


def test_neighbours_in_the_standings_meet_and_the_last_rests():
    assert fairest_round([Entrant(name, 0, {}) for name in "abcde"]) == [("a", "b"), ("c", "d"), ("e",)]


def test_one_players_warbands_meet_only_if_nothing_else_will_do():
    own = [Entrant(name, 1, {"c": 3}, player="anna") for name in "ab"]
    assert fairest_round([*own, Entrant("c", 0, {"a": 3, "b": 3})]) == [("a", "c"), ("b",)]
    assert fairest_round(own) == [("a", "b")]


def test_one_warband_has_a_bye_and_none_have_no_games():
    assert (fairest_round([Entrant("a", 3, {})]), fairest_round([])) == ([("a",)], [])
