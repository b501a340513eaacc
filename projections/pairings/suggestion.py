"""The games that Keelbook suggests. Only this loads the matching, and with it networkx."""

from collections.abc import Collection

from projections.league.standings import standings
from projections.pairings.matching import Entrant, fairest_round
from projections.pairings.past import byes_of, rivals_of, yet_to_play
from projections.replay.history import Moment


def suggested(moment: Moment, absent: Collection[str]) -> list[tuple[str, ...]]:
    """By id, for those who have yet to play in the turn."""
    present = {warband.id: warband for warband in yet_to_play(moment) if warband.id not in absent}
    field = [
        Entrant(row.id, byes_of(moment, warband), rivals_of(moment, warband), row.rating or 0)
        for row in standings(moment)
        if (warband := present.get(row.id))
    ]
    return fairest_round(field)
