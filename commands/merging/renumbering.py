"""The other copy's entries in our numbers. Ids hold entry numbers, so both copies may have minted o:3.1."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import evolve

from commands.engine.common_fields import Common
from commands.engine.orders import Past
from commands.engine.registry import COMMANDS
from commands.engine.run import PROCEDURES
from ledger.entries import Step
from ledger.events import Event
from ledger.model.confirmation import Seen
from ledger.model.warband import QuestionRaised
from ledger.references import Holds, declared, in_json, with_references
from ledger.streams import DISPUTE, WARBAND, is_id, kind_of
from projections.replay.points import renumbered_point
from projections.replay.story import Version
from projections.replay.world import World
from projections.warband.candidates import pool_of

CANDIDATE = "c/"
"""Starts the label under which a step keeps the entry that rolled up its candidate."""


class Renumbering:
    def __init__(self, numbers: Mapping[int, int]) -> None:
        """An entry that is not in `numbers` has one number in both copies."""
        self.numbers = numbers

    def number(self, theirs: int) -> int:
        return self.numbers.get(theirs, theirs)

    def text(self, text: str) -> str:
        """An id. Anything else stays as it is: a name is never spelt like an id."""
        if not is_id(text):
            return text
        entry, _dot, count = text[2:].partition(".")
        return f"{text[:2]}{self._digits(entry)}.{count}"

    def question(self, question: str) -> str:
        """Its id is its entry, its need, and its subject's id without the colon: 7-surgeon-o1.1."""
        entry, *rest = question.split("-")
        subjects = (self.text(f"{part[:1].lower()}:{part[1:]}") for part in rest)
        parts = (it.replace(":", "") if is_id(it) else part for part, it in zip(rest, subjects, strict=True))
        return "-".join([self._digits(entry), *parts])

    def version(self, version: Version) -> Version:
        """It has no slot here yet."""
        steps, events = tuple(map(self.step, version.steps)), tuple(map(self._event, version.events))
        return Version(self.number(version.entry), steps, events, ())

    def step(self, step: Step) -> Step:
        names = {
            self._label(label): self._digits(meant) if label.startswith(CANDIDATE) else self.text(meant)
            for label, meant in step.names.items()
        }
        minted = {self._label(label): self.text(made) for label, made in step.minted.items()}
        seen = with_references(step.seen, Seen, self._reference)
        return evolve(step, command=self.command(step.command), names=names, minted=minted, seen=seen)

    def command(self, command: Mapping[str, Any]) -> dict[str, Any]:
        return in_json(command, _fields_of(command["do"]), self._reference)

    def _event(self, event: Event) -> Event:
        fact = with_references(event.fact, type(event.fact), self._reference)
        if type(fact) is QuestionRaised:
            asked = fact.question
            state = with_references(asked.state, PROCEDURES[asked.procedure], self._reference)
            fact = QuestionRaised(evolve(asked, state=state))
        stamp = with_references(event.stamp, type(event.stamp), self._reference)
        return Event(self.text(event.originator_id), 0, stamp, fact)

    def _reference(self, value: Any, held: Holds) -> Any:
        match held:
            case Holds.ENTRY:
                return self.number(value)
            case Holds.QUESTION:
                return self.question(value)
            case Holds.COMMAND:
                return self.command(value)
            case Holds.POINT:
                return renumbered_point(value, self.number, self.text)
            case _:
                return self._name(value)

    def _name(self, name: str) -> str:
        """An officer may be named with his warband, as Tom@w:3.1."""
        own, at, warband = name.rpartition("@")
        return f"{self.text(own)}{at}{self.text(warband)}"

    def _label(self, label: str) -> str:
        kind, *rest = label.split("/")
        if kind == DISPUTE and rest:
            return "/".join([kind, self._digits(rest[0]), *rest[1:]])
        return "/".join([kind, *map(self._name, rest)])

    def _digits(self, text: str) -> str:
        return str(self.number(int(text))) if text.isdecimal() else text


class Blanking(Renumbering):
    """Puts 0 for every entry's number, and notes the numbers in the order met."""

    def __init__(self) -> None:
        self.met: list[int] = []

    def number(self, theirs: int) -> int:
        self.met.append(theirs)
        return 0


@cache
def _fields_of(do: str) -> dict[str, Holds | type]:
    kinds: list[type] = [Common, Past]
    if kind := COMMANDS.get(do):
        # An answer takes the fields of whichever procedure it resumes.
        kinds = [*(PROCEDURES.values() if "given" in kind.field_keys else ()), *kinds, kind]
    return {name: held for each in kinds for name, held in declared(each).items()}


def same_candidate(world: World, step: Step) -> Step:
    """Candidates are numbered within a turn, so those of the other copy may have shifted the number."""
    label = f"{CANDIDATE}{step.command.get('candidate')}"
    if (since := step.names.get(label)) is None:
        return step
    warbands = (meant for meant in step.names.values() if kind_of(meant) == WARBAND and world.get(meant))
    numbers = [man.number for each in warbands for man in pool_of(world, each) if str(man.since) == since]
    if len(numbers) != 1 or numbers == [step.command["candidate"]]:
        return step
    names = {key: meant for key, meant in step.names.items() if key != label}
    names[f"{CANDIDATE}{numbers[0]}"] = since
    return evolve(step, command=step.command | {"candidate": numbers[0]}, names=names)
