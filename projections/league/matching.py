"""The suggested games: the fairest round, as a matching of least weight. Only this loads networkx.

A bye is a game against nobody, so one matching settles the bye and the games together.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import networkx
from attrs import frozen

from ledger.text.spelling import fold
from projections.league.byes import byes_of
from projections.league.games import rivals_of, yet_to_play
from projections.league.standings import standings
from projections.replay.history import Moment


@frozen
class Entrant:
    id: str
    byes: int
    met: Mapping[str, int]
    """How often it has fought each rival."""
    rating: int = 0
    place: int = 0
    player: str = ""


class Cost(NamedTuple):
    """What speaks against a game. Any amount of one part outweighs all the parts after it."""

    same_player: int = 0
    byes: int = 0
    rematches: int = 0
    meetings: int = 0
    bye_height: int = 0
    """How far above the foot of the table the bye goes."""
    rating_gap: int = 0
    place_gap: int = 0

    @property
    def unfairness(self) -> tuple[int, ...]:
        return self.same_player, self.byes, self.rematches, self.meetings


Pair = tuple[int, int]
"""Two rows of the field. The row after the last is the bye."""
Costs = dict[Pair, Cost]


def fairest_round(field: Sequence[Entrant]) -> list[tuple[str, ...]]:
    """`field` is in the order of the standings, and so are the games. A bye comes last."""
    costs = _costs(field)
    pairs = _looking_ahead(_cheapest(costs), costs)
    games = [tuple(field[row].id for row in pair if row < len(field)) for pair in pairs]
    return sorted(games, key=len, reverse=True)


def _costs(field: Sequence[Entrant]) -> Costs:
    """Gaps are squared, so that two small ones are preferred to one that is large."""
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(field), 2):
        met = one.met.get(other.id, 0)
        costs[high, low] = Cost(
            same_player=bool(one.player) and one.player == other.player,
            rematches=min(met, 1),
            meetings=met,
            rating_gap=(one.rating - other.rating) ** 2,
            place_gap=(low - high) ** 2,
        )
    if (bye := len(field)) % 2:
        fewest, foot = min(each.byes for each in field), max(each.place for each in field)
        for row, each in enumerate(field):
            # Of equals in the table, one that has yet to meet anybody is the last to rest.
            height = 2 * (foot - each.place) + (not each.met)
            costs[row, bye] = Cost(byes=each.byes - fewest, bye_height=height, place_gap=(bye - row) ** 2)
    return costs


def _cheapest(costs: Costs) -> list[Pair]:
    """As many games as there can be. networkx is exact with whole numbers, however large they are."""
    base = sum(map(sum, costs.values())) + 1
    graph = networkx.Graph()
    for pair, cost in costs.items():
        graph.add_edge(*pair, weight=sum(part * base**power for power, part in enumerate(reversed(cost))))
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _total(pairs: Sequence[Pair], costs: Costs) -> Cost:
    return Cost(*map(sum, zip(*(costs[pair] for pair in pairs), strict=True)))


def _looking_ahead(best: list[Pair], costs: Costs) -> list[Pair]:
    """Another round as fair as `best`, if `best` would force a rematch in the next turn and that would not.

    Six warbands can otherwise be left, after three turns, as two threes that have yet to meet.
    """
    fresh = {pair: cost for pair, cost in costs.items() if not any(cost.unfairness)}

    def leaves_a_round(pairs: list[Pair]) -> bool:
        left = networkx.Graph([pair for pair in fresh if pair not in pairs])
        return len(networkx.max_weight_matching(left, maxcardinality=True)) == len(best)

    if not fresh.keys() >= set(best) or len(fresh) < 2 * len(best) or leaves_a_round(best):
        return best
    others = (_cheapest({pair: cost for pair, cost in fresh.items() if pair != game}) for game in best)
    as_fair = [pairs for pairs in others if len(pairs) == len(best) and leaves_a_round(pairs)]
    return min(as_fair, key=lambda pairs: _total(pairs, costs), default=best)


def suggested(moment: Moment, absent: Collection[str], players: Mapping[str, str]) -> list[tuple[str, ...]]:
    """By id, for those who have yet to play in the turn."""
    present = {warband.id: warband for warband in yet_to_play(moment) if warband.id not in absent}
    field = [
        Entrant(
            row.id,
            len(byes_of(moment, warband)),
            rivals_of(moment, warband),
            row.rating or 0,
            row.place,
            fold(players.get(row.id, "")),
        )
        for row in standings(moment)
        if (warband := present.get(row.id))
    ]
    return fairest_round(field)
