"""The story as it stands, in short: by turns and battles, or entry by entry. It is read live."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from attrs import frozen

from ledger.events import Event
from ledger.model.campaign import TurnEnded
from ledger.model.confirmation import BattleConfirmed
from ledger.model.officer import OfficerDied
from ledger.model.warband import GoldMoved, LuckMoved
from ledger.text.language import _
from projections.battle.battles import BattleEvents
from projections.chronicle.highlights import is_story
from projections.chronicle.turns import BattleSummary, battle_of, battle_summaries
from projections.narration.deeds import Weight
from projections.narration.headlines import headlines
from projections.record.gist import recorded_gist, shortened
from projections.record.indexes import only_restates, owners
from projections.record.log import Log
from projections.record.restatements import was_corrected
from projections.record.whom_it_touches import subject_of
from projections.replay.history import Moment
from projections.replay.live import Fold, folded, kept


@frozen
class Brief:
    """One entry, one side's part in a battle, or all that lies between a turn's games."""

    text: str
    entries: tuple[int, ...]
    warband: str | None = None
    """Its id, if only one is concerned. The gold and Luck are by how much it moved that one's."""
    gold: int = 0
    luck: int = 0
    death: bool = False
    corrected: bool = False


@frozen
class TurnInShort:
    number: int
    battles: tuple[tuple[BattleSummary, tuple[Brief, ...]], ...]
    """Newest first, each with its sides."""
    between: Brief | None


class BetweenGames(Fold):
    def __init__(self) -> None:
        self.turn = 1
        self.events: dict[int, list[Event]] = defaultdict(list)
        """By turn."""

    def take(self, moment: Moment, number: int, events: Sequence[Event]) -> None:
        for event in events if number else ():
            if type(event.fact) is TurnEnded:
                self.turn = event.fact.turn + 1
            elif not battle_of(event) and type(event.fact) is not BattleConfirmed:
                self.events[self.turn].append(event)


def feed(moment: Moment, warband: str | None, last_turn: int) -> Iterator[TurnInShort]:
    """The turns in which something happened, or happened to that warband, from `last_turn` back."""
    played, between = folded(moment, BattleEvents).played, folded(moment, BetweenGames).events
    fought: dict[int, list[BattleSummary]] = defaultdict(list)
    for battle in reversed(battle_summaries(moment)):
        if warband in (None, *battle.side_ids):
            fought[battle.turn].append(battle)
    for turn in sorted((n for n in {*fought, *between} if n <= last_turn), reverse=True):
        battles = tuple(
            (it, kept(moment, ("sides", it.id), partial(_sides, it, played[it.id]), len(played[it.id])))
            for it in fought[turn]
        )
        events = between.get(turn, [])
        rest = kept(moment, ("between", turn, warband), partial(_between, events, warband), len(events))
        if battles or rest:
            yield TurnInShort(turn, battles, rest)


def _sides(battle: BattleSummary, events: Sequence[Event], moment: Moment) -> tuple[Brief, ...]:
    def side(warband: str) -> Brief:
        own = [event for event in events if moment.owner(event.originator_id) == warband and is_story(event)]
        said = [each for each in headlines(own, moment.name) if each.weight <= Weight.NOTABLE]
        return _brief(moment, shortened(said), own, warband)

    return tuple(map(side, battle.side_ids))


def _between(events: Sequence[Event], warband: str | None, moment: Moment) -> Brief | None:
    own = [event for event in events if warband in (None, moment.owner(event.originator_id))]
    said = [e for e in headlines(list(filter(is_story, own)), moment.name) if e.weight <= Weight.NOTABLE]
    return _brief(moment, shortened(said), own, None) if own else None


def entry_in_short(moment: Moment, number: int) -> Brief:
    story = moment.history.story
    if only_restates(story, number):
        return Brief(recorded_gist(moment, range(number, number + 1)).happened, (number,))
    events = story.versions(number)[-1].events
    if not (text := shortened(headlines(events, moment.name))):
        return Brief(" ".join(Log(moment).entry(number).lines) or _("Nothing changed."), (number,))
    concerned = owners(moment, map(subject_of, events))
    return _brief(moment, text, events, concerned[0] if len(concerned) == 1 else None)


def _brief(moment: Moment, text: str, events: Sequence[Event], warband: str | None) -> Brief:
    entries = tuple(dict.fromkeys(event.stamp.number for event in events))
    own = [event.fact for event in events if event.originator_id == warband]
    return Brief(
        text,
        entries,
        warband,
        gold=sum(fact.change for fact in own if type(fact) is GoldMoved),
        luck=sum(fact.change for fact in own if type(fact) is LuckMoved),
        death=any(type(event.fact) is OfficerDied and event.fact.cause != "earlier" for event in events),
        corrected=any(was_corrected(moment.history.story, number) for number in entries),
    )
