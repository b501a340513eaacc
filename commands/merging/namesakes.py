"""Different games under one name. Every copy numbers them alike, so this is nobody's decision."""

from datetime import date

from attrs import evolve

from commands.engine.names import label_of, numbered
from commands.merging.outcome import Outcome
from ledger.entries import Step
from ledger.streams import BATTLE, kind_of
from ledger.text.language import _
from ledger.text.spelling import fold, quoted


def number_namesakes(outcome: Outcome) -> None:
    """The first that was played keeps the name, and each later one gets a number after it."""
    games = [
        (number, step)
        for number in outcome.entries()
        for step in outcome.version(number).steps
        if step.command["do"] == "battle"
    ]
    groups: dict[str, list[tuple[int, Step, str]]] = {}
    for number, step in games:
        name = outcome.given_name(number, step)
        groups.setdefault(fold(name), []).append((number, step, name))
    taken = set(groups)
    for _name, group in sorted(groups.items()):
        if len(group) < 2:
            continue
        group.sort(key=lambda game: (_day(outcome, game[0]), outcome.first_typed(game[0])))
        for index, (number, step, name) in enumerate(group):
            taken.add(fold(new := numbered(name, taken) if index else name))
            if new != step.command["name"]:
                version = outcome.version(number)
                steps = tuple(_called(new, each) if each is step else each for each in version.steps)
                outcome.versions[number] = evolve(version, steps=steps)
                said = _(
                    "Several games are called {name}. #{n} becomes {new}.",
                    name=quoted(name),
                    n=number,
                    new=quoted(new),
                )
                outcome.notes.append(said)


def _day(outcome: Outcome, number: int) -> date:
    return outcome.version(number).events[0].stamp.day


def _called(name: str, step: Step) -> Step:
    minted = {
        f"{label_of(BATTLE, name)}/1" if kind_of(made) == BATTLE else label: made
        for label, made in step.minted.items()
    }
    return evolve(step, command=step.command | {"name": name}, minted=minted)
