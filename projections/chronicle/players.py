"""Who plays each warband. Links are not in the campaign's file, but what was recorded through them is."""

from collections.abc import Sequence

from attrs import evolve

from ledger.events import Event
from ledger.model.confirmation import BattleConfirmed
from ledger.model.league import FlagRaised
from ledger.model.warband import GoldMoved, OfficerEnlisted
from ledger.text.spelling import is_the_referee
from projections.league.standings import Standing, standings
from projections.record.indexes import owners
from projections.record.whom_it_touches import subject_of
from projections.replay.history import Moment
from projections.replay.live import Fold, folded

_ONLY_THE_OWNER = (BattleConfirmed, FlagRaised, OfficerEnlisted)


class Signatures(Fold):
    """A player records only for his own warband and its battles, so his entries narrow down which it is."""

    def __init__(self) -> None:
        self.may_play: dict[str, set[str]] = {}
        self.players: dict[str, str] = {}
        """By the warband's id, the last who surely played it."""

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        record = moment.history.story.entry(number) if number and events else None
        if not (record and record.by and (record.by_link or (record.origin and record.origin.letter))):
            return
        if not is_the_referee(record.by) and (possible := _whose(moment, events)):
            left = self.may_play[record.by] = self.may_play.get(record.by, possible) & possible or possible
            if len(left) == 1:
                self.players[min(left)] = record.by


def _whose(moment: Moment, events: Sequence[Event]) -> set[str]:
    for event in events:
        trades = type(event.fact) is GoldMoved and event.fact.cause in ("buy", "sell")
        if trades or isinstance(event.fact, _ONLY_THE_OWNER):
            return {subject_of(event)}
    return set(owners(moment, (event.stamp.battle or event.originator_id for event in events)))


def players_of(moment: Moment) -> dict[str, str]:
    """By the warband's id. The name that `player` gave comes before that of a link."""
    linked = folded(moment, Signatures).players
    return {each.id: name for each in moment.warbands() if (name := each.player or linked.get(each.id))}


def standings_with_players(moment: Moment) -> list[Standing]:
    players = players_of(moment)
    return [evolve(row, player=players.get(row.id)) for row in standings(moment)]
