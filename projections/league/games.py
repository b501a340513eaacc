"""The turn's games as readers see them. Which are played is worked out from the battles, and never stored."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from attrs import evolve, field, frozen

from ledger.model.battle import Battle
from ledger.model.league import PairingsPublished
from ledger.model.warband import Warband
from ledger.streams import CAMPAIGN
from ledger.text.language import N_, _
from ledger.text.spelling import fold
from ledger.value import NOT_IN_JSON
from projections.league.byes import byes_of
from projections.league.odds import Odds, odds, odds_in_words
from projections.replay.history import Moment
from projections.replay.world import Reader


def game_in_words(warbands: Sequence[str]) -> str:
    return " – ".join(warbands) if len(warbands) > 1 else _("{warband} has a bye", warband=warbands[0])


def battles_of_the_turn(reader: Reader, warband: Warband) -> list[Battle]:
    """One that is still being fought counts."""
    return [each for each in map(reader.battle, warband.battles) if each.turn == reader.campaign.turn]


def yet_to_play(reader: Reader) -> list[Warband]:
    return [
        warband
        for warband in reader.warbands()
        if not warband.retired_in and not battles_of_the_turn(reader, warband)
    ]


def rivals_of(reader: Reader, warband: Warband) -> Counter[str]:
    """How often it has met each. In a battle of three it meets both the others."""
    fought = map(reader.battle, warband.battles)
    return Counter(side for battle in fought for side in battle.warbands if side != warband.id)


State = Literal["due", "open", "played", "bye", "off"]
_STATUS = {"open": N_("being played"), "played": N_("played"), "off": N_("called off")}


@frozen
class PairedGame:
    warbands: tuple[str, ...]
    """Without any that has retired since."""
    state: State
    """It is "off" if a retirement has left one side."""
    title: str
    notes: tuple[str, ...]
    odds: tuple[Odds, ...] = ()
    """While it is due, and the book has a rating."""
    battle: str | None = None
    warband_ids: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON, eq=False)
    battle_id: str | None = field(default=None, metadata=NOT_IN_JSON, eq=False)

    @property
    def status(self) -> str:
        """Empty for a game that is due, and for a bye."""
        return _(_STATUS[self.state]) if self.state in _STATUS else ""


@frozen
class NextGames:
    turn: int
    published: int | None
    """The entry that published the pairings. None if there are none."""
    games: tuple[PairedGame, ...]
    """Those published, then the turn's other battles. Empty if there are no pairings."""
    waiting: tuple[str, ...]
    """The warbands that have not played in this turn."""
    unpaired: tuple[str, ...]
    """Those of them that the pairings do not name."""
    undone: tuple[str, ...]
    """In words, what would be left unplayed if the turn ended now."""
    waiting_ids: tuple[str, ...] = field(metadata=NOT_IN_JSON, eq=False)

    def next_for(self, warband: str | None) -> PairedGame | None:
        """By its id: the game that it has yet to play, or the reason why it has none."""
        return next((game for game in self.games if warband in game.warband_ids and not game.battle), None)


def next_games(moment: Moment) -> NextGames:
    turn, entry = moment.campaign.turn, None
    published: Sequence[tuple[str, ...]] = ()
    for event in moment.events(CAMPAIGN):
        if type(event.fact) is PairingsPublished and event.fact.turn == turn:
            published, entry = event.fact.games, event.stamp.number if event.fact.games else None
    battles = {each.id: each for band in moment.warbands() for each in battles_of_the_turn(moment, band)}
    fought = sorted(battles.values(), key=lambda battle: battle.place)
    games = [game for sides in published if (game := _as_it_stands(moment, sides, fought))]
    if published:
        games += [
            _played(moment, each) for each in fought if all(game.battle_id != each.id for game in games)
        ]
    waiting = [warband.id for warband in yet_to_play(moment)]
    return NextGames(
        turn=turn,
        published=entry,
        games=tuple(dict.fromkeys(games)),
        waiting=tuple(map(moment.name, waiting)),
        unpaired=tuple(
            moment.name(each) for each in waiting if all(each not in sides for sides in published)
        ),
        undone=tuple(_undone(moment, games, waiting, fought)),
        waiting_ids=tuple(waiting),
    )


def weighed(moment: Moment, games: Sequence[Sequence[str]]) -> list[PairedGame]:
    """As games still to come, published or not."""
    return [_coming(moment, sides) for sides in games]


def _as_it_stands(moment: Moment, sides: tuple[str, ...], fought: Sequence[Battle]) -> PairedGame | None:
    """None if nobody is left whom it concerns: all have retired, or the odd one has found a game."""
    left = [side for side in sides if not moment.warband(side).retired_in]
    for wanted in (sides, left):
        if len(wanted) > 1 and (met := [each for each in fought if set(wanted) <= set(each.warbands)]):
            return _played(moment, met[-1])
    if not left or (len(left) == 1 and any(left[0] in battle.warbands for battle in fought)):
        return None
    game = _coming(moment, left)
    gone = tuple(_("{warband} has retired.", warband=moment.name(side)) for side in sides if side not in left)
    if gone and len(left) == 1:
        return evolve(game, state="off", title=game_in_words([*map(moment.name, sides)]), notes=gone)
    return evolve(game, notes=(*gone, *game.notes))


def _coming(moment: Moment, sides: Sequence[str]) -> PairedGame:
    warbands = [moment.warband(side) for side in sides]
    names, notes = tuple(warband.name for warband in warbands), []
    if len(sides) == 1:
        byes = len(byes_of(moment, warbands[0]))
        notes += [_("Earlier byes: {n}.", n=byes)] if byes else []
        return PairedGame(names, "bye", game_in_words(names), tuple(notes), warband_ids=tuple(sides))
    players = Counter(fold(warband.player) for warband in warbands if warband.player)
    if any(count > 1 for count in players.values()):
        notes.append(_("One player's warbands meet here."))
    if met := max(rivals_of(moment, warband)[side] for warband in warbands for side in sides):
        notes.append(_("A rematch. Earlier meetings: {n}.", n=met))
    notes += [
        _("{warband} already has a battle in this turn.", warband=warband.name)
        for warband in warbands
        if battles_of_the_turn(moment, warband)
    ]
    chances = odds(moment, sides)
    notes += odds_in_words(chances)
    return PairedGame(names, "due", game_in_words(names), tuple(notes), chances, warband_ids=tuple(sides))


def _played(moment: Moment, battle: Battle) -> PairedGame:
    names = tuple(map(moment.name, battle.warbands))
    said = N_("Played: {battle}.") if battle.ended else N_("{battle} has no result yet.")
    return PairedGame(
        warbands=names,
        state="played" if battle.ended else "open",
        title=" – ".join(names),
        notes=(_(said, battle=battle.name),),
        battle=battle.name,
        warband_ids=battle.warbands,
        battle_id=battle.id,
    )


def _without_a_game(reader: Reader) -> str:
    campaign = reader.campaign
    if campaign.pairings.get(campaign.turn):
        return N_("No game in this turn, and no bye: {warbands}.")
    if campaign.book.get("points.bye"):
        return N_("No game in this turn: {warbands}. A bye scores only if it is published.")
    return N_("No game in this turn, which counts as a bye: {warbands}.")


def _undone(
    moment: Moment, games: Sequence[PairedGame], waiting: Sequence[str], fought: Sequence[Battle]
) -> list[str]:
    """A published bye leaves nothing undone."""
    resting = {game.warband_ids[0] for game in games if game.state == "bye"}
    said = []
    if idle := [moment.name(each) for each in waiting if each not in resting]:
        said.append(_(_without_a_game(moment), warbands=", ".join(idle)))
    if due := [game.title for game in games if game.state == "due"]:
        said.append(_("Published and not played: {games}.", games="; ".join(due)))
    return said + [_("{battle} has no result yet.", battle=each.name) for each in fought if not each.ended]
