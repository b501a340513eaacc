"""The campaign today, as far as the front page shows it. Unlike the chronicle, it is read live."""

from collections.abc import Sequence

from attrs import frozen

from ledger.events import Event
from ledger.model.dispute import DisputeRaised
from projections.chronicle.turns import BattleSummary, battle_summaries
from projections.league.standings import Standing, standings
from projections.record.card import Quarrel, quarrel_of
from projections.replay.history import Moment
from projections.replay.live import Fold, folded


@frozen
class Overview:
    turn: int
    standings: tuple[Standing, ...]
    battles: tuple[BattleSummary, ...]
    """In the order played."""
    disputes: tuple[Quarrel, ...]
    checkpoint: str


class Disputes(Fold):
    def __init__(self) -> None:
        self.ids: list[str] = []

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        self.ids += [event.originator_id for event in events if type(event.fact) is DisputeRaised]


def overview(moment: Moment) -> Overview:
    return Overview(
        turn=moment.campaign.turn,
        standings=tuple(standings(moment)),
        battles=tuple(battle_summaries(moment)),
        disputes=tuple(disputes(moment)),
        checkpoint=str(moment.history.checkpoint(moment.cut.known_at)),
    )


def disputes(moment: Moment) -> list[Quarrel]:
    """As they stood at the cut: a later verdict is not shown."""
    return [quarrel_of(moment.history.story, moment.get(each)) for each in folded(moment, Disputes).ids]
