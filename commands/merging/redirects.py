"""The ids and questions of a twin that gave way lead to those of the entry that stays."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from ledger.entries import Step
from ledger.events import Event
from ledger.model.warband import QuestionClosed
from ledger.text.spelling import fold
from projections.replay.story import Version
from projections.replay.twins import heirs

_INCIDENTAL = frozenset({"by", "note", "date", "key", "battle", "override"})


class Redirects:
    def __init__(
        self, twins: Iterable[tuple[Iterable[Step], Iterable[Step]]], askers: Mapping[int, int]
    ) -> None:
        """`twins` are the steps that gave way, each with those that stay. `askers` does that for entries."""
        self.ids = {old: new for gone, stays in twins for _label, old, new in heirs(gone, stays)}
        self._askers = {str(gone): str(stays) for gone, stays in askers.items()}
        self._subjects = {old.replace(":", ""): new.replace(":", "") for old, new in self.ids.items()}

    def id(self, stream: Any) -> Any:
        return self.ids.get(stream, stream)

    def question(self, question: str) -> str:
        asker, *rest = question.split("-")
        return "-".join([self._askers.get(asker, asker), *(self._subjects.get(each, each) for each in rest)])

    def version(self, version: Version) -> Version:
        """The same object, unless it speaks of a twin that gave way."""
        steps = tuple(map(self._step, version.steps))
        if steps == version.steps and not any(map(self._is_led, version.events)):
            return version
        return evolve(version, steps=steps, events=tuple(map(self._event, version.events)))

    def meaning(self, step: Step) -> dict[str, Any]:
        """What the command says, however its names were written, and without who typed it and when."""
        meant = {label.partition("/")[2]: self.id(stream) for label, stream in step.names.items()}

        def read(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: read(each) for key, each in value.items()}
            if isinstance(value, list):
                return [read(each) for each in value]
            return meant.get(fold(value), fold(value)) if isinstance(value, str) else value

        said = {key: read(value) for key, value in step.command.items() if key not in _INCIDENTAL}
        return said | ({"question": said["question"].partition("-")[2]} if "question" in said else {})

    def _step(self, step: Step) -> Step:
        """A name stays as it was typed. Only what it means changes."""
        command, seen = step.command, step.seen
        if "question" in command:
            command = command | {"question": self.question(command["question"])}
        if seen:
            figures = (evolve(f, subject=self.id(f.subject), other=self.id(f.other)) for f in seen.figures)
            seen = evolve(seen, figures=tuple(figures))
        names = {label: self.id(stream) for label, stream in step.names.items()}
        same = (command, names, seen) == (step.command, step.names, step.seen)
        return step if same else evolve(step, command=command, names=names, seen=seen)

    def _is_led(self, event: Event) -> bool:
        if type(event.fact) is QuestionClosed and self.question(event.fact.id) != event.fact.id:
            return True
        return event.stamp.battle in self.ids or event.originator_id in self.ids

    def _event(self, event: Event) -> Event:
        """As far as a command that is decided again reads it: for its dice, its battle and its question."""
        fact = (
            QuestionClosed(self.question(event.fact.id)) if type(event.fact) is QuestionClosed else event.fact
        )
        stamp = evolve(event.stamp, battle=self.id(event.stamp.battle))
        return Event(self.id(event.originator_id), event.originator_version, stamp, fact)
