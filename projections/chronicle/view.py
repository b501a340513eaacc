"""The whole season at a cut, as one view that every format renders."""

from collections.abc import Sequence

from attrs import field, frozen

from ledger.events import Event
from ledger.model.campaign import RulingMade
from ledger.model.flags import Flag
from projections.chronicle.careers import Company, companies
from projections.chronicle.finale import Finale, finale
from projections.chronicle.highlights import events_of, told
from projections.chronicle.overview import disputes
from projections.chronicle.the_dead import Death
from projections.chronicle.turns import BattleSummary, Series, Turn, series, turns
from projections.league.standings import Standing
from projections.record.card import Quarrel
from projections.record.seasons import Season
from projections.replay.history import Moment


@frozen
class Decision:
    """A ruling or a correction, in words."""

    entry: int
    text: str


@frozen
class Chronicle:
    turn: int
    standings: tuple[Standing, ...]
    turns: tuple[Turn, ...]
    luck: tuple[Series, ...]
    gold: tuple[Series, ...]
    companies: tuple[Company, ...]
    dead: tuple[Death, ...]
    disputes: tuple[Quarrel, ...]
    rulings: tuple[Decision, ...]
    checkpoint: str
    finale: Finale
    campaign: str | None = None
    """The campaign's name, if it had one by then."""
    follows: tuple[Season, ...] = ()
    """The seasons before it, the latest first."""
    flags: dict[str, Flag] = field(factory=dict)
    """By the warband's name."""

    @property
    def battles(self) -> list[BattleSummary]:
        return [battle for turn in self.turns for battle in turn.battles]


def chronicle(moment: Moment) -> Chronicle:
    events, ending = events_of(moment), finale(moment)
    return Chronicle(
        turn=moment.campaign.turn,
        standings=ending.standings,
        turns=tuple(turns(moment, events)),
        luck=tuple(series(moment, "luck", events)),
        gold=tuple(series(moment, "gold", events)),
        companies=tuple(companies(moment)),
        dead=ending.dead,
        disputes=tuple(disputes(moment)),
        rulings=tuple(rulings(moment, events)),
        checkpoint=ending.checkpoint,
        finale=ending,
        campaign=moment.campaign.name,
        follows=ending.follows,
        flags=ending.flags,
    )


def rulings(moment: Moment, events: Sequence[Event]) -> list[Decision]:
    """In the order made, which is not the story's for a ruling that reaches back."""
    made = sorted((e for e in events if type(e.fact) is RulingMade), key=lambda event: event.stamp.number)
    return [Decision(event.stamp.number, " ".join(told(moment, [event]))) for event in made]
