"""The evening's news: what the story says after a stretch of the history, and did not say before it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from attrs import frozen

from ledger.events import Event, RuleWaived, replay
from ledger.model.battle import Battle, BattleBegan
from ledger.model.campaign import RulingMade
from ledger.model.dispute import DisputeRaised, DisputeSettled
from ledger.model.flags import Flag
from ledger.places import is_in_order
from ledger.text.language import _
from projections.chronicle.players import standings_with_players
from projections.chronicle.results import result_told, upset_in
from projections.chronicle.stretches import Stretch, stretches
from projections.chronicle.tale import Sentence, joined, tale, worth_telling
from projections.chronicle.turns import battle_of
from projections.league.games import PairedGame, next_games
from projections.league.standings import Standing
from projections.narration.deeds import Headline, deeds
from projections.replay.history import History, Moment
from projections.replay.points import Point
from projections.replay.twins import holder_of
from projections.warband.owed import Owed
from projections.warband.sheet import flag_of, sheet_of

TOP_PLACES = 3


@frozen
class Game:
    name: str
    day: date
    sides: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    is_new: bool
    """Otherwise an earlier message had its result, and this is only what has come of it since."""
    late: bool


@frozen
class Purse:
    warband: str
    gold: int
    gold_change: int
    luck: int
    luck_change: int


@frozen
class Evening:
    campaign: str | None
    turn: int | None
    day: date | None
    """If one day was asked for, in place of a turn."""
    games: tuple[Game, ...]
    news: tuple[Sentence, ...]
    """What belongs to no battle."""
    withdrawn: tuple[str, ...]
    """What an earlier message said, and no longer stands."""
    decisions: tuple[str, ...]
    """Disputes, verdicts, rulings, corrections, and what was recorded against a rule."""
    purses: tuple[Purse, ...]
    """Those that have changed."""
    top: tuple[Standing, ...]
    under_way: tuple[str, ...]
    next_games: tuple[PairedGame, ...]
    owed: tuple[Owed, ...]
    flags: dict[str, Flag]
    """By the warband's name."""
    checkpoint: str

    @property
    def has_news(self) -> bool:
        return bool(self.games or self.news or self.withdrawn or self.decisions or self.purses)


def evening(history: History, point: Point | None) -> Evening:
    for stretch in stretches(history, point):
        if (told := _evening(stretch)).has_news:
            break
    return told


def _evening(stretch: Stretch) -> Evening:
    end, now = stretch.end, stretch.end.history.now()
    before, after = (_by_battle(now, events) for events in (stretch.before, stretch.after))
    games: list[Game] = []
    withdrawn: list[str] = []
    for thing in dict.fromkeys([*after, *before]):
        if thing and before[thing] != after[thing]:
            games += _game(now, before[thing], after[thing], withdrawn)
    was, stands = set(map(id, before[None])), set(map(id, after[None]))
    old, new = [e for e in before[None] if id(e) not in stands], [e for e in after[None] if id(e) not in was]
    said, gone = _difference(worth_telling(old, now.name), worth_telling(new, now.name))
    table = [row for row in standings_with_players(end) if not row.retired]
    ahead = (
        [game for game in next_games(end).games if game.state in ("due", "bye")] if stretch.is_latest else []
    )
    warbands = list(now.campaign.warbands) if stretch.is_latest else []
    fought = dict.fromkeys(battle for warband in warbands for battle in now.warband(warband).battles)
    return Evening(
        campaign=now.campaign.name,
        turn=stretch.turn,
        day=stretch.day,
        games=tuple(games),
        news=tuple(joined(now, said)),
        withdrawn=(*withdrawn, *(each.text for each in joined(now, gone))),
        decisions=tuple(_decisions(now, stretch)),
        purses=tuple(_purses(now, stretch)),
        top=tuple(row for row in table if row.place <= TOP_PLACES)
        if any(row.wins or row.draws for row in table)
        else (),
        under_way=tuple(each.name for each in map(now.battle, fought) if not each.ended),
        next_games=tuple(ahead),
        owed=tuple(
            owed for warband in warbands if now.warband(warband).owed for owed in sheet_of(now, warband).owed
        ),
        flags={name: flag_of(now, key) for key, name in now.campaign.warbands.items()},
        checkpoint=str(end.history.checkpoint()),
    )


def _by_battle(now: Moment, events: Sequence[Event]) -> dict[object, list[Event]]:
    """A game that was typed in two copies is one thing, whichever account of it stands."""
    found: dict[object, list[Event]] = defaultdict(list)
    things: dict[str | None, object] = {None: None}
    in_entry: Counter[int] = Counter()
    for event in events:
        if type(event.fact) is BattleBegan:
            in_entry[entry := holder_of(now.history.story.same_as, event.stamp.number)] += 1
            things[event.originator_id] = entry, in_entry[entry]
    for event in events:
        found[things.get(battle_of(event))].append(event)
    return found


def _battle(events: Sequence[Event]) -> Battle | None:
    began = next((event for event in events if type(event.fact) is BattleBegan), None)
    return replay(event for event in events if event.originator_id == began.originator_id) if began else None


def _game(
    now: Moment, before: Sequence[Event], after: Sequence[Event], withdrawn: list[str]
) -> Iterator[Game]:
    """Whatever it said before and says no more is added to `withdrawn`."""
    was, battle = _battle(before), _battle(after)
    said, gone = _difference(worth_telling(before, now.name), worth_telling(after, now.name))
    lost, sentences = [each.text for each in joined(now, gone)], joined(now, said)
    is_new = bool(battle and battle.ended and not (was and was.ended))
    if battle and is_new:
        result = tale(now, battle, (), upset_in(now, battle))
        sentences = [*result, *sentences]
    elif was and was.ended and _outcome(now, was) != (battle and _outcome(now, battle)):
        if battle and battle.ended:
            sentences = [*tale(now, battle, ()), *sentences]
        if was.winners or was.draw or was.soldiers_won or not (battle and battle.ended):
            lost.insert(0, result_told(was, now.name))
    if was and lost:
        withdrawn.append(_("{battle}: {text}", battle=was.name, text=" ".join(lost)))
    if battle and sentences:
        sentences.sort(key=lambda each: each.matters)
        sides, late = tuple(map(now.name, battle.warbands)), not is_in_order(battle.place[0])
        yield Game(battle.name, battle.day, sides, tuple(sentences), is_new, late)


def _outcome(now: Moment, battle: Battle) -> object:
    return battle.ended, {(now.name(side), battle.result_of(side)) for side in battle.warbands}


def _difference(
    before: Sequence[Headline], after: Sequence[Headline]
) -> tuple[list[Headline], list[Headline]]:
    """What is new, and what is gone."""
    gone, new = list(before), []
    for each in after:
        if each in gone:
            gone.remove(each)
        else:
            new.append(each)
    return new, gone


def _decisions(now: Moment, stretch: Stretch) -> list[str]:
    def decided(events: Sequence[Event]) -> list[Headline]:
        kinds = (DisputeRaised, DisputeSettled, RulingMade, RuleWaived)
        places = {event.stamp.place for event in events if isinstance(event.fact, kinds)}
        told = deeds([event for event in events if event.stamp.place in places], now.name)
        return [each for each in told if each.event and isinstance(each.event.fact, kinds)]

    said = [each.text for each in _difference(decided(stretch.before), decided(stretch.after))[0]]
    if entries := ", ".join(f"#{number}" for number in stretch.corrected):
        said.append(_("Earlier entries were corrected: {entries}.", entries=entries))
    return list(dict.fromkeys(said))


def _purses(now: Moment, stretch: Stretch) -> Iterator[Purse]:
    for key, name in now.campaign.warbands.items():
        was, warband = (
            moment.get(key) if key in moment.campaign.warbands else None for moment in stretch.purses(key)
        )
        if was and warband and (was.gold, was.luck) != (warband.gold, warband.luck):
            yield Purse(name, warband.gold, warband.gold - was.gold, warband.luck, warband.luck - was.luck)
