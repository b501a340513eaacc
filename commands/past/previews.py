"""What a restatement changes and blocks, as a person is shown it."""

from collections.abc import Collection, Iterator

from commands.engine.orders import Order
from commands.engine.play import Played
from commands.engine.receipts import Blocked, BlockedEntry, BookChange, ChangedEntry, Preview
from commands.past.figures_read import in_words
from commands.past.restating import Block, Restated, Restatement
from commands.past.warnings import slips
from ledger.model.campaign import FigureRecorded
from ledger.model.dice import Unused
from ledger.model.inputs import Input, InputUnused
from ledger.model.warband import QuestionClosed, QuestionRaised
from ledger.places import Slot, slot_number
from ledger.text.language import _
from projections.book.view import key_in_words
from projections.narration import Narrator
from projections.narration.procedure import unused_in_words
from projections.record.log import particulars, rolls
from projections.replay.story import Story, Version
from projections.replay.world import World
from projections.warband.differences import Change, changes
from projections.warband.reasons import Namer
from projections.warband.sheet import WhatIf, sheet_of


def judged(restatement: Restatement, late: Collection[Slot] = (), asked_by: Order | None = None) -> Preview:
    """Runs it to the end, and raises Blocked unless every later entry stands. `late` are its new entries."""
    restated, story = restatement.run(), restatement.story
    old, new = story.world, restated.world
    before, after = Narrator(either(old, new)), Narrator(either(new, old))

    def as_it_stands(slot: Slot) -> tuple[str, ...]:
        return tuple(
            line for each in story.versions(slot_number(slot))[-1:] for line in before.tell(each.events)
        )

    def changed(slot: Slot, played: Played) -> ChangedEntry:
        stood = story.versions(slot_number(slot))[-1]
        was, becomes = particulars((stood.steps, stood.events), (played.steps, played.events))
        return ChangedEntry(
            slot_number(slot), (*as_it_stands(slot), *was), (*after.tell(played.events), *becomes)
        )

    keeping = restatement.keeping_all() if restated.blocks and not restatement.keep_all else restated
    # A blocked purchase is not void until somebody says so, and must not seem to give its gold back.
    sheets, moved = sheets_that_move(old, keeping.world)
    rewritten = {slot: each for slot, each in restated.rewritten.items() if story.versions(slot_number(slot))}
    retold = tuple(changed(*each) for each in rewritten.items())
    warnings = [*slips(restatement, asked_by), *book_warnings(story, restated)]
    dated = asked_by and asked_by.command.do == "correct" and asked_by.common.date
    if dated and retold and all(each.before == each.after for each in retold):
        warnings.append(
            _(
                "This date is the correction's own. "
                "To change the day of the entry, give it in the entry itself."
            )
        )
    if asked_by and asked_by.command.do != "ruling":  # A ruling is played, and so answers for its own.
        warnings += _unused_by_a_change(asked_by, waives=bool(keeping.kept))
    blocks = causes(story, restated, keeping)
    told = {block.slot: block.reason for block, _cause in blocks}
    seen = Preview(
        changed=retold,
        blocked=tuple(
            BlockedEntry(
                slot_number(block.slot),
                block.reason,
                block.keepable,
                as_it_stands(block.slot),
                slot_number(cause) if cause else None,
            )
            for block, cause in blocks
        ),
        changes=moved,
        sheets=sheets,
        warnings=tuple(warnings),
        kept=tuple(map(slot_number, keeping.kept)),
        left=tuple(slot_number(block.slot) for block in keeping.blocks),
        dice=rolls((event for slot in sorted(late) for event in restated.rewritten[slot].events), after),
        book=book_changes(story, restated),
        unread=tuple(each.key for unread in restated.unread.values() for each in unread),
        also_kept=tuple(
            BlockedEntry(slot_number(slot), reason, True, as_it_stands(slot))
            for slot, reason in keeping.kept.items()
            if told.get(slot) != reason
        ),
    )
    if restated.blocks:
        raise Blocked(seen, kept_already=bool(restatement.keep_all))
    return seen


def sheets_that_move(old: World, new: World) -> tuple[tuple[WhatIf, ...], tuple[Change, ...]]:
    """Each as it is and as it would be, and the figures in which they differ."""
    pairs = (
        WhatIf(name, *(sheet_of(world, warband) if world.get(warband) else None for world in (old, new)))
        for warband, name in (old.campaign.warbands | new.campaign.warbands).items()
    )
    moved = [(pair, found) for pair in pairs if (found := changes(pair.as_is, pair.as_restated))]
    return tuple(pair for pair, _found in moved), tuple(each for _pair, found in moved for each in found)


def _unused_by_a_change(order: Order, *, waives: bool) -> list[str]:
    idle = [each for each in (Input.BATTLE, Input.WARBAND, Input.REMEMBER) if getattr(order.common, each)]
    unused = [InputUnused(each, Unused.OF_THE_CHANGE) for each in idle]
    if order.common.override and not waives:
        unused.append(InputUnused(Input.OVERRIDE, Unused.NOTHING_BROKEN))
    return list(map(unused_in_words, unused))


def either(first: World, second: World) -> Namer:
    return lambda stream: (first if first.get(stream) else second).name(stream)


def causes(story: Story, plain: Restated, keeping: Restated) -> list[tuple[Block, Slot | None]]:
    """Each block of `plain`, with the cause that it follows from, if it is not one itself.

    `keeping` is the same restatement with everything kept that can be.
    """
    left = {block.slot: block for block in keeping.blocks}
    found: list[tuple[Block, Slot | None]] = []
    source: dict[str, Slot] = {}
    latest: Slot | None = None
    for block in plain.blocks:
        version = story.versions(slot_number(block.slot))[-1:]
        needed = [source[each] for v in version for each in _relies_on(v) if each in source]
        # One that a waiver cannot save as it is blocked now is kept only after its cause has been.
        if block.slot in keeping.kept and block.keepable:
            cause = None
        elif block.slot in left:
            cause = min((slot for slot in needed if slot in left), default=None)
            block = left[block.slot]
        else:
            cause = min(needed, default=latest)
        found.append((block, cause))
        latest = latest if cause else block.slot
        source |= {each: cause or block.slot for v in version for each in _brings(v)}
    return found


def _brings(version: Version) -> Iterator[str]:
    """The ids of the officers, battles, things and questions that begin in it."""
    for step in version.steps:
        yield from step.minted.values()
    yield from (event.fact.question.id for event in version.events if type(event.fact) is QuestionRaised)


def _relies_on(version: Version) -> Iterator[str]:
    for step in version.steps:
        yield from step.names.values()
    for event in version.events:
        yield event.fact.id if type(event.fact) is QuestionClosed else event.originator_id


def book_changes(story: Story, restated: Restated) -> tuple[BookChange, ...]:
    old, new = story.world.campaign.book, restated.world.campaign.book
    return tuple(
        BookChange(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)
    )


def book_warnings(story: Story, restated: Restated) -> Iterator[str]:
    for slot, unread in restated.unread.items():
        advice = _("Give what your book says now. If it says the same, confirm that you looked it up.")
        yield f"#{slot_number(slot)}: {in_words(unread)} {advice}"
    disturbed = sorted({*restated.rewritten, *(block.slot for block in restated.blocks)})
    stood = {slot: each for slot in disturbed for each in story.versions(slot_number(slot))[-1:]}
    writers = {
        event.fact.key: version.slot
        for version in reversed(stood.values())
        for event in version.events
        if type(event.fact) is FigureRecorded and event.fact.value is not None
    }
    for key, writer in writers.items():
        readers = [
            slot
            for slot, each in stood.items()
            if each.slot > writer and key in restated.blanks.get(slot, ())
        ]
        if readers:
            yield _(
                "{entries} took a figure that entry {n} wrote in the book, and would now lack it: {figure}. "
                "If it is right, first write it in the book as a late entry, after entry {n}.",
                entries=", ".join(f"#{slot_number(slot)}" for slot in readers),
                n=slot_number(writer),
                figure=key_in_words(key),
            )
