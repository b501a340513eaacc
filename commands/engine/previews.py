"""What a restatement changes and blocks, as a person is shown it."""

from collections.abc import Collection

from commands.engine.book_changes import book_changes, book_warnings
from commands.engine.causes import causes
from commands.engine.orders import Order
from commands.engine.play import Played
from commands.engine.receipts import Blocked, BlockedEntry, ChangedEntry, Preview
from commands.engine.restating import Restatement
from commands.engine.slips import slips
from ledger.model.dice import Unused
from ledger.model.inputs import Input, InputUnused
from ledger.places import Slot, slot_number
from ledger.text.language import _
from projections.narration import Narrator
from projections.narration.inputs import unused_in_words
from projections.record.log import particulars, rolls
from projections.replay.world import World
from projections.warband.differences import Change, changes
from projections.warband.reasons import Namer
from projections.warband.sheet import WhatIf, sheet_of


def judged(restatement: Restatement, late: Collection[Slot] = (), asked_by: Order | None = None) -> Preview:
    """Runs it to the end, and raises Blocked unless every later entry stands. `late` are its new entries."""
    restated, story = restatement.run(), restatement.story
    old, new = story.world, restated.world
    before, after = Narrator(_either(old, new)), Narrator(_either(new, old))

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

    sheets, moved = sheets_that_move(old, new)
    keeping = restatement.keeping_all() if restated.blocks and not restatement.keep_all else restated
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


def _either(first: World, second: World) -> Namer:
    return lambda stream: (first if first.get(stream) else second).name(stream)
