"""The season's honours. Each goes to whoever has the most of something, and equals share it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen

from ledger.events import Event
from ledger.model.fleet import ShipGained
from ledger.model.officer import InjuryResolved, OfficerCaptured, OfficerFreed, XpGained
from ledger.model.vocabulary import Term
from ledger.model.warband import GoldMoved, WarbandFounded
from ledger.streams import OFFICER, kind_of
from ledger.text.language import N_
from projections.league.meetings import games_of
from projections.replay.history import Moment


class Feat(Term):
    WINS_IN_A_ROW = "wins-in-a-row", N_("Terror of the seas, for most wins in a row")
    LOOT = "loot", N_("Golden hand, for most gold looted")
    CAPTIVES = "captives", N_("Keeper of the keys, for most captives taken")
    PRIZES = "prizes", N_("Grappling hook, for most ships taken")
    XP = "xp", N_("Rising star, for most XP earned")
    BATTLES = "battles", N_("Old sea dog, for most battles fought")
    ESCAPES = "escapes", N_("Nine lives, for most narrow escapes")


@frozen
class Holder:
    warband: str
    officer: str | None = None
    """None if the honour is the whole warband's."""


@frozen
class Honour:
    feat: Feat
    figure: int
    holders: tuple[Holder, ...]


def honours(moment: Moment, events: Sequence[Event]) -> list[Honour]:
    counts: dict[Feat, Counter[str]] = defaultdict(Counter)
    for feat, who, figure in (*_in_games(moment), *_in_events(events)):
        counts[feat][who] += figure
    everyone = [who for each in moment.warbands() for who in (each.id, *each.officers)]
    return [
        Honour(feat, most, tuple(_holder(moment, who) for who in everyone if counts[feat][who] == most))
        for feat in Feat
        if (most := max(counts[feat].values(), default=0)) > 0
    ]


def _in_games(moment: Moment) -> Iterator[tuple[Feat, str, int]]:
    """The games that have ended, as in the standings."""
    for warband in moment.campaign.warbands:
        games = games_of(moment, warband)
        runs = groupby(game.result_of(warband) for game in games)
        longest = max((len(list(run)) for result, run in runs if result == "won"), default=0)
        if longest > 1:
            yield Feat.WINS_IN_A_ROW, warband, longest
        yield from ((Feat.BATTLES, man, 1) for game in games for man in game.side(warband).fought)


def _in_events(events: Sequence[Event]) -> Iterator[tuple[Feat, str, int]]:
    """What a warband brought along when it joined was not won in this season."""
    arrivals = {event.stamp.place for event in events if type(event.fact) is WarbandFounded}
    for event in events:
        if event.stamp.place in arrivals:
            continue
        match event.fact:
            case GoldMoved(cause="loot", change=gold):
                yield Feat.LOOT, event.originator_id, gold
            case OfficerCaptured(captor=captor):
                yield Feat.CAPTIVES, captor, 1
            case ShipGained(cause="prize"):
                yield Feat.PRIZES, event.originator_id, 1
            case XpGained(gain=gain):
                yield Feat.XP, event.originator_id, gain
            case InjuryResolved(dodged=True) | OfficerFreed(cause="escaped" | "left-for-dead"):
                yield Feat.ESCAPES, event.originator_id, 1


def _holder(moment: Moment, who: str) -> Holder:
    if kind_of(who) == OFFICER:
        return Holder(moment.name(moment.officer(who).warband), moment.name(who))
    return Holder(moment.name(who))
