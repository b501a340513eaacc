"""What a command's `also` asks of the later entries, and new commands for any entry that stands."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any

from attrs import evolve

from commands.engine.names import label_of
from commands.engine.orders import Also
from commands.engine.registry import kind_of_command
from commands.past.edits import Edit, Edits
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, Refused, check_recorded
from ledger.places import Slot, slot_number
from ledger.streams import BATTLE
from ledger.text.language import _
from projections.replay.story import Story
from projections.replay.twins import holder_of


def slot_of(story: Story, number: int) -> Slot:
    """To name either twin is to name the one thing."""
    check_recorded(number, story.head)
    if story.entry(number).is_merge:
        raise Refused(
            _(
                "Entry {n} closes a merge. Undo it whole, or correct any of its entries by its number.",
                n=number,
            )
        )
    if number not in story.slot_of:
        raise Refused(
            _(
                "Entry {n} is a correction. Name the original again: entry {original}.",
                n=number,
                original=story.original_of(number),
            )
        )
    return story.slot_of[holder_of(story.same_as, number)]


def day_of(story: Story, slot: Slot) -> date:
    days = (version.events[0].stamp.day for version in reversed(story.slots[slot]) if version.events)
    return next(days, story.entries[slot_number(slot)].stamp.day)


def steps_for(
    story: Story, slot: Slot, commands: Iterable[dict[str, Any]], redone: Collection[Slot] = ()
) -> tuple[Step, ...]:
    """Unless they say otherwise, the new commands keep the day and the battle that the entry stated.

    A battle is not kept if it is gone, or stands in one of the slots that are being `redone`.
    """
    old = next((version.steps for version in reversed(story.slots[slot]) if version.steps), ())
    day = next(({"date": step.command["date"]} for step in old if "date" in step.command), {})
    battles, meant = {}, {}
    for step in (step for step in old if "battle" not in kind_of_command(step.command).field_keys):
        battle = story.world.get(step.names.get(label_of(BATTLE, step.command.get("battle", "")), ""))
        if battle and battle.place[0] not in redone:
            battles[step.command["do"]] = {"battle": battle.name}
            # A merge may have given that name to another game.
            meant[label_of(BATTLE, step.command["battle"])] = battle.id

    def completed(written: dict[str, Any]) -> dict[str, Any]:
        kept = day | battles.get(written["do"], {})
        return written | {key: value for key, value in kept.items() if key not in written}

    pinned = any(step.keeps_day for step in old)
    return tuple(
        Step(completed(written), COMMAND_VERSION, day_of(story, slot), dict(meant), keeps_day=pinned)
        for written in commands
    )


def first_changed(story: Story, edits: Edits) -> Slot:
    """The earliest slot that the edits fill or leave."""
    return min(min(slot, story.slot_of.get(slot_number(slot), slot)) for slot in edits)


def with_later(story: Story, edits: Edits, also: Sequence[Also], reason: str) -> Edits:
    """The edits, and those that `also` asks for."""
    if not also:
        return edits
    start, edits = first_changed(story, edits), dict(edits)
    going_to = {slot_number(slot): slot for slot in edits}
    redone = {start, *(slot_of(story, each.entry) for each in also if not each.keep)}
    named: set[int] = set()
    for each in also:
        stands = slot_of(story, each.entry)
        slot = going_to.get(each.entry, stands)
        edit = edits.get(slot, Edit())
        if slot <= start or edit.target or each.entry in named:
            raise InvalidInput(
                _("Entry {n} must come after the corrected one, and be named once.", n=each.entry)
            )
        if each.keep == (each.with_ is not None):
            raise InvalidInput(
                _("Either replace entry {n} (with) or keep it (keep).", n=each.entry),
                plain=_("Either replace entry {n} or keep it.", n=each.entry),
            )
        named.add(each.entry)
        if each.with_ is None:
            edits[slot] = evolve(edit, keep=reason)
        else:
            edits[slot] = Edit(steps_for(story, stands, each.with_, redone))
    return edits
