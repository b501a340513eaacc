"""The games that the referee has announced for a turn."""

from ledger.events import Fact, fact
from ledger.references import WarbandId


@fact("pairings.published/1")
class PairingsPublished(Fact):
    """It lies on the campaign's stream, and replaces those published earlier in that turn."""

    turn: int
    games: tuple[tuple[WarbandId, ...], ...]
    """The sides of each. A game of one is a bye."""
