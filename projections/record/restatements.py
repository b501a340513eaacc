"""In words, what a correction, an undo, a move, a backdated ruling or a late entry did to the past."""

from ledger.entries import EntryRecorded
from ledger.places import Slot, slot_number
from ledger.text.language import _
from projections.replay.story import Story


def target_of(record: EntryRecorded) -> int | None:
    """The entry that a correction, a move or an undo names. A ruling and a late entry name none."""
    return None if record.late else record.undoes or record.step.command.get("entry")


def restating_in_words(story: Story, number: int) -> list[str]:
    record = story.entry(number)
    target, reason = target_of(record), record.step.command.get("reason")
    said = [_what_it_did(story, number, record)]
    if reason and target:
        said.append(_("Reason: {reason}", reason=reason))
    inserted = number in story.slot_of
    others = [n for each in record.rewrites if (n := each.number) != number and (inserted or n != target)]
    if others:
        said.append(_("It changes {entries}.", entries=", ".join(f"#{n}" for n in others)))
    return said


def _what_it_did(story: Story, number: int, record: EntryRecorded) -> str:
    command, target = record.step.command, target_of(record)
    if record.late:
        return _(
            "A late entry, placed after #{entry}.",
            entry=_before(story, story.versions(number)[0].slot, number),
        )
    if record.undoes:
        return _("Undoes #{entry}.", entry=target)
    if command["do"] == "move":
        slot = next(each.slot for each in record.rewrites if each.number == target)
        return _("Moves #{entry} to stand after #{other}.", entry=target, other=_before(story, slot, number))
    if target and number in story.slot_of:
        if command["insert"] == "before":
            return _("Inserted before #{entry}.", entry=target)
        return _("Inserted after #{entry}.", entry=target)
    if target:
        return _("Corrects #{entry}.", entry=target)
    return _("It restates the history from #{entry} on.", entry=command["since"])


def _before(story: Story, slot: Slot, known_at: int) -> int:
    """The entry that stood before the slot when entry `known_at` was recorded."""
    return slot_number(max(each.slot for each in story.as_known(known_at) if each.slot < slot))
