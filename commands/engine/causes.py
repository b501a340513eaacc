"""Which blocked entries are causes, and which are blocked only because one of those would be lost."""

from collections.abc import Iterator

from commands.engine.restating import Block, Restated
from ledger.model.warband import QuestionClosed, QuestionRaised
from ledger.places import Slot, slot_number
from projections.replay.story import Story, Version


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
