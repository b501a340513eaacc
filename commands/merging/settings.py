"""A ruling, or a figure of the book, that was set differently in the two copies."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from commands.merging.copies import Side
from commands.merging.outcome import Outcome
from commands.merging.views import Choice
from ledger.entries import Step
from ledger.model.campaign import FigureRecorded, RulingMade
from ledger.model.rulings import Ruling
from ledger.model.vocabulary import HOUSE_SECTIONS
from ledger.text.language import _
from ledger.text.phrases import Phrase
from ledger.text.spelling import fold


def settle_rulings(outcome: Outcome) -> None:
    """One copy's rulings must go: a higher entry number overrules, and the copies number differently."""
    ours, theirs = _rulings(outcome.ours), _rulings(outcome.theirs)
    for ruling in sorted(ours.keys() & theirs.keys()):
        if len({*ours[ruling].values(), *theirs[ruling].values()}) == 1:
            continue
        prompt = _("The copies ruled differently on: {ruling}.", ruling=ruling.label)
        choices = Choice.OURS, Choice.THEIRS
        if choice := outcome.ask(f"ruling-{ruling}", prompt, ours[ruling], theirs[ruling], *choices):
            overruled = (theirs if choice is Choice.OURS else ours)[ruling]
            steps = {
                n: [
                    s
                    for s in outcome.version(n).steps
                    if (s.command["do"], s.command.get("id")) != ("ruling", ruling)
                ]
                for n in overruled
            }
            outcome.amend(Phrase.RULED_OTHERWISE, steps)


def settle_figures(outcome: Outcome) -> None:
    ours, theirs = _figures(outcome.ours), _figures(outcome.theirs)
    for key in sorted(ours.keys() & theirs.keys()):
        here, there = ([n for n in side[key] if outcome.stands(n)] for side in (ours, theirs))
        if not (here and there) or ours[key][here[-1]] == theirs[key][there[-1]]:
            continue
        prompt = _(
            "The book's figure {key} was set differently in the two copies. "
            "If both stand, each holds from its own entry on.",
            key=key,
        )
        choice = outcome.ask(f"figure-{key}", prompt, here, there, Choice.OURS, Choice.THEIRS, Choice.BOTH)
        if choice in (Choice.OURS, Choice.THEIRS):
            overruled = there if choice is Choice.OURS else here
            steps = {number: list(_without(key, outcome, number)) for number in overruled}
            outcome.amend(Phrase.SET_OTHERWISE, steps)
            if key.partition(".")[0] in HOUSE_SECTIONS and key.endswith(".text"):
                _share_a_place(outcome, here[0], there[0])


def _share_a_place(outcome: Outcome, one: int, other: int) -> None:
    """The entry that adds a house term must stand before whatever uses the term, in either copy."""
    if other not in outcome.places and one not in outcome.places.values():
        outcome.places[other] = one


def _rulings(side: Side) -> dict[Ruling, dict[int, str]]:
    found: dict[Ruling, dict[int, str]] = {}
    for number in side.only:
        for event in side.standing(number).events:
            if type(event.fact) is RulingMade:
                found.setdefault(event.fact.ruling, {})[number] = event.fact.reading
    return found


def _figures(side: Side) -> dict[str, dict[int, Any]]:
    """By folded key, since the copies may spell a house term differently."""
    found: dict[str, dict[int, Any]] = {}
    for number in side.only:
        for event in side.standing(number).events:
            if type(event.fact) is FigureRecorded:
                found.setdefault(fold(event.fact.key), {})[number] = event.fact.value
    return found


def _without(key: str, outcome: Outcome, number: int) -> Iterator[Step]:
    """The entry's steps, writing all their figures in the book but this one."""
    version = outcome.version(number)
    for index, step in enumerate(version.steps):
        command = step.command
        if command.get("remember"):
            facts = [event.fact for event in version.events if event.stamp.place[1] == index]
            written = [{fact.key: fact.value} for fact in facts if type(fact) is FigureRecorded]
            if any(key in map(fold, figure) for figure in written):
                yield evolve(step, command={k: v for k, v in command.items() if k != "remember"})
                command = {"do": "remember", "figures": written}
                step = Step(command, step.version, version.events[0].stamp.day)
        if command["do"] != "remember":
            yield step
            continue
        left = {
            "figures": [figure for figure in command.get("figures", ()) if key not in map(fold, figure)],
            "forget": [each for each in command.get("forget", ()) if fold(each) != key],
        }
        if any(left.values()):
            yield evolve(step, command={k: v for k, v in (command | left).items() if v != []})
