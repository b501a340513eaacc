"""Games that may have been typed in both copies, and different games under one name."""

from collections.abc import Iterator
from datetime import date
from itertools import product

from attrs import evolve, frozen

from commands.engine.free_names import numbered
from commands.engine.names import label_of
from commands.merging.copies import Side
from commands.merging.doubles import gist
from commands.merging.outcome import Outcome
from commands.merging.views import Choice
from ledger.entries import Step
from ledger.model.battle import BattleBegan
from ledger.streams import BATTLE
from ledger.text.language import _
from ledger.text.spelling import fold, quoted
from projections.battle.slip_line import About
from projections.battle.slips import topics_told

NEAR_DAYS = 1
"""Games of the same warbands in different turns are a likely double if no more days than this part them."""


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
    ours, theirs = list(_games(outcome.ours)), list(_games(outcome.theirs))
    likely = [
        (one, other)
        for one, other in product(ours, theirs)
        if one.warbands == other.warbands and (one.turn == other.turn or _apart(one, other) <= NEAR_DAYS)
    ]
    likely.sort(key=lambda pair: (fold(pair[0].name) != fold(pair[1].name), _apart(*pair)))
    paired: set[int] = set()
    for one, other in likely:
        if paired.isdisjoint({one.entry, other.entry}):
            paired |= {one.entry, other.entry}
            _ask(outcome, one, other)
    if not outcome.open_questions:
        _rename_namesakes(outcome, ours, theirs)


def _apart(one: Game, other: Game) -> int:
    return abs((one.day - other.day).days)


def _games(side: Side) -> Iterator[Game]:
    for number in side.only:
        as_typed = side.story.versions(side.own(number))[-1].events
        for event, own in zip(side.standing(number).events, as_typed, strict=True):
            if type(began := own.fact) is BattleBegan:
                warbands = frozenset(fold(side.name(each.warband)) for each in began.sides)
                yield Game(number, event.originator_id, began.name, began.turn, event.stamp.day, warbands)


def _aftermath(side: Side, game: Game) -> list[int]:
    return [
        number
        for number in side.only
        if number != game.entry and any(e.stamp.battle == game.id for e in side.standing(number).events)
    ]


def _ask(outcome: Outcome, one: Game, other: Game) -> None:
    ours, theirs = _aftermath(outcome.ours, one), _aftermath(outcome.theirs, other)
    here = {number: _tells(outcome.ours, number) for number in ours}
    there = {number: _tells(outcome.theirs, number) for number in theirs}
    twice_here = [one.entry, *(number for number in ours if here[number] in there.values())]
    twice_there = [other.entry, *(number for number in theirs if there[number] in here.values())]
    prompt = _(
        "A likely double: {ours} here and {theirs} there look like one game. If they are, one copy's "
        "entries below become void. The rest of both aftermaths stands.",
        ours=quoted(one.name),
        theirs=quoted(other.name),
    )
    choices = Choice.OURS, Choice.THEIRS, Choice.BOTH
    choice = outcome.ask(f"game-{one.entry}", prompt, twice_here, twice_there, *choices)
    if choice in (None, Choice.BOTH):
        return
    stays, goes, void, rest = (
        (one, other, twice_there, theirs) if choice is Choice.OURS else (other, one, twice_here, ours)
    )
    if one.turn == other.turn:
        outcome.twins[other.entry] = one.entry
    steps: dict[int, list[Step]] = {number: [] for number in void}
    for number in rest:
        old = list(outcome.version(number).steps)
        if number not in steps and (new := [_led_to(stays, goes, step) for step in old]) != old:
            steps[number] = new
    # A confirmation keeps the figures that it covered, so it stands only if the game that stays has them.
    for number in outcome.copies.holder(goes.entry).only:
        for step in outcome.version(number).steps:
            if step.seen and step.names.get(BATTLE) == goes.id:
                steps[number] = [evolve(_led_to(stays, goes, step), names={**step.names, BATTLE: stays.id})]
    outcome.amend(_("the game was typed in both copies"), steps)


def _tells(side: Side, number: int) -> object:
    """What two entries share if they tell the same part of a game's aftermath, even with other figures."""
    version = side.story.versions(side.own(number))[-1]
    told: set[object] = set()
    for index, step in enumerate(version.steps):
        events = [event for event in version.events if event.stamp.place[1] == index]
        if step.command["do"] == "result":
            told.add("result")
        elif topics := topics_told(step.command["do"], events):
            line, subject = topics[0]
            names = (
                [side.name(subject[0]), subject[1]] if line.about is About.SHIP else map(side.name, subject)
            )
            in_order = sorted if line.about is About.RIVALS else list
            told.add((line.key, *in_order(map(fold, names))))
        else:
            return gist(side.standing(number).steps)
    return told


def _led_to(stays: Game, goes: Game, step: Step) -> Step:
    """The step, speaking of the battle that stays and of its questions."""
    command = dict(step.command)
    if "battle" in command and goes.id in step.names.values():
        command["battle"] = stays.name
    if "question" in command and command["question"].startswith(f"{goes.entry}-"):
        command["question"] = f"{stays.entry}-{command['question'].partition('-')[2]}"
    return evolve(step, command=command)


def _rename_namesakes(outcome: Outcome, ours: list[Game], theirs: list[Game]) -> None:
    """The later of two games with one name gets a number after it."""
    taken = {fold(game.name) for game in (*ours, *theirs)}
    taken |= {name for kind, name in outcome.ours.story.world.named if kind == BATTLE}
    by_name = {fold(game.name): game for game in ours if outcome.stands(game.entry)}
    for other in theirs:
        if not (outcome.stands(other.entry) and (one := by_name.get(fold(other.name)))):
            continue
        game = max(
            one, other, key=lambda each: (each.day, outcome.copies.holder(each.entry).typed(each.entry))
        )
        name = numbered(game.name, taken)
        taken.add(fold(name))
        steps = [_called(name, game, step) for step in outcome.version(game.entry).steps]
        outcome.amend(_("another game has that name"), {game.entry: steps})
        outcome.notes.append(
            _(
                "Two games are called {name}. The later one, #{n}, becomes {new}.",
                name=quoted(game.name),
                n=game.entry,
                new=quoted(name),
            )
        )


def _called(name: str, game: Game, step: Step) -> Step:
    if game.id not in step.minted.values():
        return step
    minted = {label: made for label, made in step.minted.items() if made != game.id}
    minted[f"{label_of(BATTLE, name)}/1"] = game.id
    return evolve(step, command=step.command | {"name": name}, minted=minted)
