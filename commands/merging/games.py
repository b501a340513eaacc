"""Games that may have been typed in both copies, and halves of one game that contradict each other."""

from collections.abc import Iterator
from datetime import date
from itertools import product

from attrs import evolve, frozen

from commands.merging.accounts import game_filled_in, with_dice_of
from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from commands.merging.twin_keys import battle_of, pairs
from commands.merging.typed_twice import join
from commands.merging.views import Choice
from ledger.model.battle import BattleBegan
from ledger.text.language import _
from ledger.text.phrases import Phrase
from ledger.text.spelling import fold, quoted
from projections.battle.slips import given_in

NEAR_DAYS = 1
"""Games of the same warbands in different turns are a likely double if no more days than this part them."""
_SAID_ONCE = {
    "winner": ("winner", "draw"),
    "scenario": ("scenario",),
    "terrain": ("terrain",),
    "stake": ("prisoner", "condemned", "rescued"),
}
"""The lines of a slip that a half cannot say otherwise, with the fields that say them."""


@frozen
class Game:
    entry: int
    id: str
    name: str
    turn: int
    day: date
    warbands: frozenset[str]
    """By name, because a warband may itself have been founded in both copies."""


def settle_games(outcome: Outcome) -> None:
    ours, theirs = list(_games(outcome, outcome.ours)), list(_games(outcome, outcome.theirs))
    likely = [
        (one, other)
        for one, other in product(ours, theirs)
        if one.warbands == other.warbands and (one.turn == other.turn or _apart(one, other) <= NEAR_DAYS)
    ]
    likely.sort(key=lambda pair: (_apart(*pair), fold(pair[0].name) != fold(pair[1].name)))
    for one, other in likely:
        if outcome.paired.isdisjoint({one.entry, other.entry}):
            _ask(outcome, one, other)


def settle_halves(outcome: Outcome) -> None:
    """What one copy's half says of the game as a whole, where the other copy says otherwise."""
    ours, theirs = _said(outcome, outcome.ours), _said(outcome, outcome.theirs)
    for battle, line in sorted(ours.keys() & theirs.keys()):
        (one, here), (other, there) = ours[battle, line], theirs[battle, line]
        if here == there:
            continue
        prompt = _("The two copies tell the same part of one game differently.")
        asked = next((each for each in outcome.questions if each.id == f"half-{one}"), None)
        choice = outcome.accounts.get(battle) or (
            asked.answer
            if asked
            else outcome.ask(f"half-{one}", prompt, [one], [other], Choice.OURS, Choice.THEIRS)
        )
        if choice:
            overruled = other if choice is Choice.OURS else one
            steps = [
                evolve(step, command={k: v for k, v in step.command.items() if k not in _SAID_ONCE[line]})
                for step in outcome.version(overruled).steps
            ]
            outcome.amend(Phrase.SET_OTHERWISE, {overruled: steps})


def _said(outcome: Outcome, side: Side) -> dict[tuple[str, str], tuple[int, set[str]]]:
    """By battle and line: the entry that says it, and what it says."""
    found: dict[tuple[str, str], tuple[int, set[str]]] = {}
    redirects = outcome.redirects()
    for number in outcome.alone(side):
        for line, _subject, value, event in given_in(side.standing(number).events):
            if line.key in _SAID_ONCE:
                key = redirects.id(event.stamp.battle), line.key
                found.setdefault(key, (number, set()))[1].add(fold(redirects.id(value)))
    return found


def _apart(one: Game, other: Game) -> int:
    return abs((one.day - other.day).days)


def _games(outcome: Outcome, side: Side) -> Iterator[Game]:
    for number in outcome.alone(side):
        as_typed = side.as_stored(number).events
        for event, own in zip(side.standing(number).events, as_typed, strict=True):
            if type(began := own.fact) is BattleBegan:
                warbands = frozenset(fold(side.name(each.warband)) for each in began.sides)
                yield Game(number, event.originator_id, began.name, began.turn, event.stamp.day, warbands)


def _aftermath(outcome: Outcome, side: Side, game: Game) -> list[int]:
    return [n for n in outcome.alone(side) if n != game.entry and battle_of(outcome.version(n)) == game.id]


def _ask(outcome: Outcome, one: Game, other: Game) -> None:
    """One question covers the game and each line of it that both copies have."""
    ours, theirs = _aftermath(outcome, outcome.ours, one), _aftermath(outcome, outcome.theirs, other)
    twice = pairs(outcome, ["answer", "award"], ours, theirs, outcome.redirects([(other.entry, one.entry)]))
    prompt = _(
        "A likely double: {ours} here and {theirs} there look like one game. If they are, it counts once: "
        "the account that you choose holds, and the other fills in its blanks.",
        ours=quoted(one.name),
        theirs=quoted(other.name),
    )
    here, there = [one.entry, *(each.one for each in twice)], [other.entry, *(each.other for each in twice)]
    choice = outcome.ask(f"game-{one.entry}", prompt, here, there, Choice.OURS, Choice.THEIRS, Choice.BOTH)
    if choice is Choice.BOTH:
        outcome.keep_apart(one.entry, other.entry)
    elif choice:
        results = {one: _result_among(outcome, ours), other: _result_among(outcome, theirs)}
        _make_one(outcome, *((one, other) if choice is Choice.OURS else (other, one)), results)
        outcome.accounts |= {one.id: choice, other.id: choice}
        if one.turn == other.turn:
            outcome.places[other.entry] = one.entry
        for pair in twice:
            if outcome.stands(pair.one) and outcome.stands(pair.other):
                join(outcome, pair.one, pair.other, choice)
    else:
        outcome.paired |= {*here, *there}


def _result_among(outcome: Outcome, aftermath: list[int]) -> int | None:
    return next((n for n in aftermath if outcome.version(n).steps[0].command["do"] == "result"), None)


def _make_one(outcome: Outcome, stays: Game, gone: Game, results: dict[Game, int | None]) -> None:
    """A game that was typed as it began has its outcome in an entry of its own, among the `results`."""
    is_open = {
        game: any(step.command.get("open") for step in outcome.version(game.entry).steps) for game in results
    }
    if is_open[stays] and not results[stays] and not is_open[gone]:
        stays, gone = gone, stays
    redirects, told = outcome.redirects([(gone.entry, stays.entry)]), outcome.version(gone.entry)
    game = with_dice_of(game_filled_in(outcome.version(stays.entry), told, redirects), told, redirects)
    if (result := results[gone]) and not is_open[stays]:
        game = game_filled_in(game, outcome.version(result), redirects)
        outcome.amend(Phrase.GAME_IN_BOTH, {result: ()})
    elif (result := results[stays]) and not is_open[gone]:
        outcome.amend(
            Phrase.GAME_IN_BOTH, {result: game_filled_in(outcome.version(result), told, redirects).steps}
        )
    outcome.versions[stays.entry] = game
    outcome.join(Phrase.GAME_IN_BOTH, stays.entry, gone.entry)
