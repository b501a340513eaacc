"""What the league keeps: published games, penalties, who plays a warband, and the club's own tallies."""

from typing import Any

from attrs import evolve

from ledger.events import Event, Fact, fact
from ledger.model.campaign import Campaign
from ledger.model.flags import Flag
from ledger.model.vocabulary import Term
from ledger.model.warband import Adjustment, Warband
from ledger.references import WarbandId
from ledger.text.language import N_
from ledger.text.spelling import capitalised


@fact("pairings.published/1")
class PairingsPublished(Fact):
    """It lies on the campaign's stream, and replaces those published earlier in that turn."""

    turn: int
    games: tuple[tuple[WarbandId, ...], ...]
    """The sides of each. A game of one is a bye."""

    def evolve(self, campaign: Campaign, event: Event) -> Campaign:
        return evolve(campaign, pairings=campaign.pairings | {self.turn: self.games})


@fact("points.adjusted/1")
class PointsAdjusted(Fact):
    """The referee's penalty or award in the standings."""

    halves: int
    """Twice the points. A penalty is negative."""
    text: str

    def evolve(self, warband: Warband, event: Event) -> Warband:
        made = Adjustment(self.halves, self.text, event.stamp.number)
        return evolve(warband, adjustments=(*warband.adjustments, made))


@fact("player.named/1")
class PlayerNamed(Fact):
    name: str | None

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, player=self.name)


@fact("flag.raised/1")
class FlagRaised(Fact):
    flag: Flag

    def evolve(self, warband: Warband, event: Event) -> Warband:
        return evolve(warband, flag=self.flag)


class Counted(Term):
    """Whom a tally is kept for."""

    WARBAND = "warband", N_("each warband")
    OFFICER = "officer", N_("each officer")


def tally_title(name: str) -> str:
    return capitalised(name)


@fact("tally.moved/1")
class TallyMoved(Fact):
    """On the stream of a warband or an officer."""

    name: str
    change: int
    text: str | None = None
    unlisted: bool = False
    """It came in with a roster, and the club's book had no such tally."""

    def evolve(self, holder: Any, event: Event) -> Any:
        counts = holder.tallies | {self.name: holder.tallies.get(self.name, 0) + self.change}
        return evolve(holder, tallies={name: count for name, count in counts.items() if count})
