"""The games that Keelbook suggests. Only this loads the matching, and with it networkx."""

from collections.abc import Collection

from projections.league.rating import rating_of
from projections.pairings.matching import Entrant, fairest_round
from projections.pairings.past import byes_of, rivals_of, yet_to_play
from projections.replay.history import Moment


def suggested(moment: Moment, absent: Collection[str]) -> list[tuple[str, ...]]:
    """By id, for those who have yet to play in the turn."""
    present = [warband for warband in yet_to_play(moment) if warband.id not in absent]
    present.sort(key=lambda band: -sum(band.id in moment.battle(each).winners for each in band.battles))
    return fairest_round(
        [
            Entrant(band.id, byes_of(moment, band), rivals_of(moment, band), rating_of(moment, band.id) or 0)
            for band in present
        ]
    )
