"""The other copy's entries in our numbers. Ids hold entry numbers, so both copies may have minted o:3.1."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve, fields, has

from ledger.entries import Step
from ledger.events import Event
from ledger.streams import DISPUTE
from projections.replay.story import Version

_ID = re.compile(r"([a-z]:)(\d+)(\.\d+)", re.ASCII)
_QUESTION = re.compile(r"(\d+)(-[\w-]+?-)(?:([a-z])(\d+)(\.\d+)|campaign)(-\d+)?", re.ASCII | re.IGNORECASE)
_ENTRY_NUMBERS = frozenset({"entry", "dispute", "since", "makes_up_for", "raised_in"})
"""The fields of commands and facts that hold the number of an entry."""
_FREE_TEXT = frozenset({"note", "reason", "override", "claim", "verdict", "key", "by", "name"})
CANDIDATE = "c/"
"""Starts the label under which a step keeps the entry that rolled up its candidate."""


class Renumbering:
    def __init__(self, numbers: Mapping[int, int]) -> None:
        """An entry that is not in `numbers` has one number in both copies."""
        self.numbers = numbers

    def number(self, theirs: int) -> int:
        return self.numbers.get(theirs, theirs)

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
        return evolve(
            step, command=self._value(step.command), names=names, minted=minted, seen=self._value(step.seen)
        )

    def _event(self, event: Event) -> Event:
        stamp = evolve(event.stamp, battle=self._value(event.stamp.battle))
        return Event(self.text(event.originator_id), 0, stamp, self._value(event.fact))

    def _label(self, label: str) -> str:
        kind, *rest = label.split("/")
        return "/".join(
            [kind, *map(self.text, rest)]
            if kind != DISPUTE or not rest
            else [kind, self._digits(rest[0]), *rest[1:]]
        )

    def _value(self, value: Any, field: str = "") -> Any:
        kind = type(value)
        if kind is str and field not in _FREE_TEXT:
            return self._digits(value) if field == "as_of" else self.text(value)
        if kind is int and field in _ENTRY_NUMBERS:
            return self.number(value)
        if kind in (list, tuple):
            return kind(self._value(each, field) for each in value)
        if kind is dict:
            return {self._value(key): self._value(each, key) for key, each in value.items()}
        if has(kind):
            old = {each.name: getattr(value, each.name) for each in fields(kind)}
            return evolve(value, **{name: self._value(each, name) for name, each in old.items()})
        return value

    def _digits(self, text: str) -> str:
        return str(self.number(int(text))) if text.isdecimal() else text

    def text(self, text: str) -> str:
        if found := _ID.fullmatch(text):
            return f"{found[1]}{self._digits(found[2])}{found[3]}"
        if found := _QUESTION.fullmatch(text):
            subject = f"{found[3]}{self._digits(found[4])}{found[5]}" if found[3] else "campaign"
            return f"{self._digits(found[1])}{found[2]}{subject}{found[6] or ''}"
        return text
