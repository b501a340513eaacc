"""The one way to try commands first. Nothing is rolled, and nothing is stored."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from commands.advice.doubts import Doubt, NameInUse, OddChange, WhichOfficer
from commands.engine.entry_writer import EntryWriter
from commands.engine.names import NameTaken
from commands.engine.receipts import Blocked, Preview, Receipt
from commands.past.previews import either, sheets_that_move
from ledger.errors import KeelbookError, Stale, StorageError, WhoIsWho
from ledger.value import NOT_IN_JSON
from projections.record.gist import Gist, gist
from projections.replay.story import Story
from projections.replay.world import World
from projections.warband.differences import Change, changes
from projections.warband.sheet import WhatIf

D = TypeVar("D", bound=Doubt)


@frozen
class Rehearsal:
    receipts: tuple[Receipt, ...]
    """One for each command, or for as many as were decided before the refusal."""
    doubts: tuple[Doubt, ...]
    refusal: KeelbookError | None
    """What recording them would raise."""
    preview: Preview | None
    """What they do to entries that are recorded, as one change. None if they only add to the end."""
    _worlds: tuple[World, World] = field(metadata=NOT_IN_JSON, repr=False, eq=False)
    _story: Story = field(metadata=NOT_IN_JSON, repr=False, eq=False)

    def gist(self, warband: str | None = None, *, only: Receipt | None = None) -> Gist:
        """What they would do, or `only` one, in a sentence or two, as told to the warband with that id."""
        if self.refusal:
            return Gist("", "")
        before, after = self._worlds
        return gist(
            self._story,
            [each.entry for each in self.receipts if not each.repeated and only in (None, each)],
            either(after, before),
            lambda purse: getattr(before.get(purse[0]), purse[1], 0),
            warband,
        )

    @cached_property
    def sheets(self) -> tuple[WhatIf, ...]:
        """Today's sheets that move, as they are and as they would be."""
        if isinstance(self.refusal, Blocked) and self.preview:
            return self.preview.sheets
        return () if self.refusal else sheets_that_move(*self._worlds)[0]

    @property
    def changes(self) -> tuple[Change, ...]:
        """Each figure that moves on today's sheets."""
        return tuple(each for pair in self.sheets for each in changes(pair.as_is, pair.as_restated))

    def doubts_of(self, kind: type[D]) -> list[D]:
        return [each for each in self.doubts if isinstance(each, kind)]


def rehearse(writer: EntryWriter, lines: Iterable[tuple[int | None, Any]]) -> Rehearsal:
    """`writer` is new, and has no dice."""
    before, refusal = writer.story.world.fork(), None
    try:
        for line, command in lines:
            writer.record(command, line)
        receipts = writer.finish()
    except (Stale, StorageError):
        raise
    except KeelbookError as error:
        receipts, refusal = writer.receipts, error
    previews = [each.preview for each in (*receipts, refusal) if isinstance(each, Receipt | Blocked)]
    preview = _together(list(filter(None, previews)))
    doubts = [*writer.doubts, *map(OddChange, preview.warnings if preview else ())]
    if isinstance(refusal, NameTaken):
        doubts.append(NameInUse(refusal.message, refusal.line or 1, free=refusal.free))
    elif isinstance(refusal, WhoIsWho):
        doubts.append(
            WhichOfficer(
                refusal.plain,
                refusal.line or 1,
                entry=refusal.entry,
                officer=refusal.officer,
                candidates=refusal.candidates,
            )
        )
    return Rehearsal(
        tuple(receipts), tuple(doubts), refusal, preview, (before, writer.story.world), writer.story
    )


def _together(previews: Sequence[Preview]) -> Preview | None:
    """Several restatements in a row, as one: each thing from how it first was to how it ends."""
    if len(previews) < 2:
        return next(iter(previews), None)
    entries = {each.entry: each for preview in reversed(previews) for each in preview.changed}
    figures: dict[tuple[str, str | None, str], Change] = {}
    sheets = {each.warband: each for preview in reversed(previews) for each in preview.sheets}
    for preview in previews:
        for entry in preview.changed:
            entries[entry.entry] = evolve(entries[entry.entry], after=entry.after)
        for change in preview.changes:
            key = change.warband, change.officer, change.field
            figures[key] = evolve(figures.get(key, change), after=change.after)
        for pair in preview.sheets:
            sheets[pair.warband] = evolve(sheets[pair.warband], as_restated=pair.as_restated)
    moved = tuple(change for change in figures.values() if change.before != change.after)
    warnings = tuple(warning for preview in previews for warning in preview.warnings)
    return Preview(
        tuple(entries[n] for n in sorted(entries)),
        previews[-1].blocked,
        moved,
        tuple(sheets.values()),
        warnings,
        kept=tuple(sorted({entry for preview in previews for entry in preview.kept})),
        left=previews[-1].left,
        also_kept=tuple({each.entry: each for preview in previews for each in preview.also_kept}.values()),
        dice=tuple(die for preview in previews for die in preview.dice),
        unread=tuple(key for preview in previews for key in preview.unread),
        book=tuple(change for preview in previews for change in preview.book),
    )
