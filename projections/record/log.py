"""The history in plain words: every entry as it stands, with each version that it has had."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import cached_property, partial
from typing import Any

from attrs import astuple, field, frozen, has

from ledger.entries import Step
from ledger.events import Event, RuleWaived, Stamp
from ledger.model.confirmation import BattleConfirmed
from ledger.model.dice import DieRolled, Purpose, Thrower, Unused
from ledger.places import END, Slot
from ledger.text.language import N_, _
from ledger.text.phrases import worded
from ledger.text.spelling import signature, unaccented
from ledger.value import NOT_IN_JSON
from projections.narration import Narrator
from projections.narration.relevance import is_settled, without_idle_rulings
from projections.record.indexes import OpeningBalances, in_every_version, only_restates, owners, warbands_of
from projections.record.restatements import (
    is_out_of_order,
    played_and_entered,
    restating_in_words,
    struck_out,
)
from projections.record.whom_it_touches import changed_by, subject_of
from projections.replay.history import Cut, Moment
from projections.replay.live import folded, kept
from projections.replay.old_names import OldNames
from projections.replay.story import Story, Version
from projections.replay.world import Reader
from projections.warband.owed import answered_since

RECENT = 500
"""So many of the latest entries stay in words."""


@frozen
class Roll:
    subject: str
    purpose: Purpose
    face: int
    source: Thrower
    unused: Unused | None
    replaces: int | None
    carried: bool


@frozen
class LogVersion:
    entry: int
    """The entry that wrote this version: the original, or a correction or ruling."""
    by: str | None
    reason: str | None
    recorded: datetime
    commands: tuple[dict[str, Any], ...]
    lines: tuple[str, ...]
    by_link: bool | None = False

    @property
    def heading(self) -> str:
        return self.heading_as(signature(self.by))

    def heading_as(self, author: str | None) -> str:
        heading = _("As written in #{entry} on {day}", entry=self.entry, day=self.recorded.date())
        if author:
            heading = _("{heading} by {name}", heading=heading, name=author)
        return f"{heading} ({self.reason}):" if self.reason else f"{heading}:"


@frozen
class LogEntry:
    entry: int
    do: str
    day: date
    by: str | None
    note: str | None
    recorded: datetime
    warbands: tuple[str, ...]
    battle: str | None
    irregular: bool
    void: bool
    lines: tuple[str, ...]
    dice: tuple[Roll, ...]
    commands: tuple[dict[str, Any], ...]
    versions: tuple[LogVersion, ...]
    """Every version, oldest first. Empty unless the entry was restated."""
    late: bool = False
    """It stands elsewhere than it was typed: it is a late entry, or was inserted or moved."""
    by_link: bool | None = False
    """Whether `by` came through a personal link, or was only typed. None if the entry is too old to say."""
    only_confirms: bool = field(default=False, metadata=NOT_IN_JSON)
    """It confirms a battle, or takes that back, and so moves no figure."""

    def matches(self, search: str) -> bool:
        """Whether every word occurs in it or in an earlier version, whatever its case and accents."""
        earlier = (line for version in self.versions for line in (version.heading, *version.lines))
        text = unaccented(" ".join((*self.lines, *self.remarks, self.battle or "", *self.warbands, *earlier)))
        return all(word in text for word in unaccented(search).split())

    @property
    def remarks(self) -> list[str]:
        said = [_("Note: {note}", note=self.note)] if self.note else []
        if self.late and self.day != self.recorded.date():
            said.append(played_and_entered(self.day, self.recorded.date()))
        if self.by and self.warbands:
            whom = ", ".join(self.warbands)
            sentence = (
                N_("Entered by {name} for {several}.")
                if self.warbands[1:]
                else N_("Entered by {name} for {one}.")
            )
            said.append(_(sentence, name=signature(self.by), one=whom, several=whom))
        elif self.by:
            said.append(_("Entered by {name}.", name=signature(self.by)))
        return said


def rolls(events: Iterable[Event], narrator: Narrator) -> tuple[Roll, ...]:
    return tuple(
        Roll(
            narrator.subject(event), die.purpose, die.face, die.source, die.unused, die.replaces, die.carried
        )
        for event in events
        if isinstance(die := event.fact, DieRolled)
    )


def particulars(*versions: tuple[Sequence[Step], Sequence[Event]]) -> list[list[str]]:
    """For each version of an entry, its day and notes, as far as the versions differ in them."""

    def said(steps: Sequence[Step], events: Sequence[Event]) -> list[str]:
        notes = [_("Note: {note}", note=note) for step in steps if (note := step.command.get("note"))]
        return [*(_("Played on {day}.", day=event.stamp.day) for event in events[:1]), *notes]

    every = [said(*version) for version in versions]
    return [[line for line in own if any(other and line not in other for other in every)] for own in every]


def mentions(value: object, stream: str) -> bool:
    if has(type(value)):
        value = astuple(value, recurse=False)  # type: ignore[arg-type]
    return any(mentions(part, stream) for part in value) if isinstance(value, tuple) else value == stream


def is_within(story: Story, number: int, cut: Cut) -> bool:
    """An entry counts where it stands. A correction or a backdated ruling counts where it was typed."""
    slot = story.slot_of.get(number)
    if slot is None or "since" in story.entry(number).step.command:
        slot = number, 0
    return (slot, 0) <= cut.at


class Log:
    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        self.story: Story = moment.history.story
        self._old_names = OldNames(moment.history)

    def numbers(
        self, warband: str | None = None, subjects: Collection[str] = (), after: int = 0
    ) -> Iterator[int]:
        """Newest first, from the moment's cut. `subjects` are ids of officers or items."""
        return (
            number
            for number in range(self.story.head, max(after, 0), -1)
            if is_within(self.story, number, self.moment.cut)
            and (warband is None or warband in warbands_of(self.moment, number))
            and (not subjects or self._is_about(number, subjects))
        )

    def _is_about(self, number: int, subjects: Collection[str]) -> bool:
        if only_restates(self.story, number):
            return any(each in subjects for each in changed_by(self.story, number))
        events = (e for e in in_every_version(self.story, number) if type(e.fact) is not BattleConfirmed)
        return any(mentions(event, each) for event in events for each in subjects)

    @cached_property
    def _balances(self) -> dict[Slot, dict[tuple[str, str], int]]:
        return folded(self.moment.history.now(), OpeningBalances).of

    def battle_of(self, number: int) -> str | None:
        return self._confirmed_battle(number) or self._stamp(number).battle

    def _stamp(self, number: int) -> Stamp:
        """As it was played, if it has events, and else as it was typed."""
        events = [event for version in self.story.versions(number)[-1:] for event in version.events[:1]]
        played = events and "since" not in self.story.entry(number).step.command
        return (events[0] if played else self.story.entries[number]).stamp

    def _confirmed_battle(self, number: int) -> str | None:
        """The battle, if the entry confirms one or takes such an entry back."""
        record = self.story.entry(number)
        versions = self.story.versions(self.story.original_of(record.undoes) if record.undoes else number)
        events = [event for version in versions for event in version.events]
        if len(record.rewrites) > 1 or any(type(event.fact) is not BattleConfirmed for event in events):
            return None
        return events[0].originator_id if events else None

    def entry(self, number: int) -> LogEntry:
        if number <= self.story.head - RECENT:
            return self._entry(number)
        return kept(self.moment, ("entry", number), lambda moment: Log(moment)._entry(number))

    def _entry(self, number: int) -> LogEntry:
        record = self.story.entry(number)
        slot = self.story.slot_of.get(number)
        versions = self.story.slots[slot] if slot else ()
        events = versions[-1].events if versions else ()
        commands = tuple(step.command for step in (versions[-1].steps if versions else (record.step,)))
        lines = self._told(slot, events) if slot else []
        if record.restates:
            lines = [*lines, *restating_in_words(self.story, number)]
        battle = self.battle_of(number)
        warbands = (
            owners(self.moment, map(subject_of, events)) if events else warbands_of(self.moment, number)
        )
        return LogEntry(
            entry=number,
            do=(commands[0] if commands else record.step.command)["do"],
            day=self._stamp(number).day,
            by=record.by,
            note=next((command["note"] for command in commands if command.get("note")), None),
            recorded=record.recorded,
            warbands=tuple(map(self.moment.name, warbands)),
            battle=self.moment.name(battle) if battle else None,
            irregular=any(type(event.fact) is RuleWaived for event in events),
            void=not commands,
            lines=tuple(lines if commands else self._voided(versions)),
            dice=rolls(events, Narrator(self.moment.name)),
            commands=commands,
            versions=self._versions(versions) if len(versions) > 1 else (),
            late=is_out_of_order(self.story, number),
            by_link=record.linked,
            only_confirms=self._confirmed_battle(number) is not None,
        )

    def _told(self, slot: Slot, events: Sequence[Event]) -> list[str]:
        history = self.moment.history
        current = [event for event in events if not is_settled(event, self._today)]
        worth_telling = without_idle_rulings(
            current, lambda event: Moment(history, Cut(event.stamp.place, history.head.entry))
        )
        lines = Narrator(self.moment.name, dict(self._balances.get(slot, {}))).tell(worth_telling)
        return lines if lines or len(current) == len(events) else [answered_since()]

    @cached_property
    def _today(self) -> Reader:
        return self.moment if self.moment.cut.at == END else self.moment.history.now()

    def _voided(self, versions: Sequence[Version]) -> list[str]:
        stood = [version for version in versions if version.steps][-1:]
        gist = [line for version in stood for line in Narrator(self.moment.name).tell(version.events)[:1]]
        holder = self.story.same_as.get(versions[-1].number)
        return [
            _("The same thing as #{entry}, where it counts.", entry=holder)
            if holder
            else _("Struck out by #{entry}.", entry=versions[-1].entry),
            *(_("It read: {text}", text=line) for line in gist),
        ]

    def _versions(self, versions: Sequence[Version]) -> tuple[LogVersion, ...]:
        return tuple(map(self._version, versions, particulars(*((v.steps, v.events) for v in versions))))

    def _version(self, version: Version, more: list[str]) -> LogVersion:
        record = self.story.entry(version.entry)
        as_typed = partial(self._old_names.name, known_at=version.entry)
        lines = Narrator(as_typed).tell(version.events) if version.steps else [struck_out()]
        return LogVersion(
            entry=version.entry,
            by=record.by,
            reason=worded(record.step.command.get("reason")) if record.restates and not record.late else None,
            recorded=record.recorded,
            commands=tuple(step.command for step in version.steps),
            lines=(*lines, *more),
            by_link=record.linked,
        )
