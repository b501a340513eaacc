"""Undoing a merge: all that it brought and decided is taken back in one entry."""

from commands.past.edits import Edit, Edits, Plan
from ledger.entries import Twin
from ledger.errors import Refused
from ledger.places import slot_number
from ledger.text.language import _
from projections.record.merges import entries_of_merge, taken_back, was_withdrawn
from projections.replay.story import Story, Version
from projections.replay.twins import holder_of


def plan_to_undo_merge(story: Story, closing: int, reason: str) -> Plan:
    if (record := story.entry(closing)).origin:
        message = _(
            "That merge was made in another copy. It came here with the merge #{n}.", n=record.merged_in
        )
        raise Refused(message)
    entries = entries_of_merge(story, closing)
    if undo := taken_back(story, story.entries).get(closing):
        raise Refused(_("The merge #{n} was undone in #{undo}.", n=closing, undo=undo))
    out_before, out_after = (taken_back(story, range(1, end)).keys() for end in (entries[0], closing))
    restored = sorted(out_before - out_after)
    restores = tuple(sorted(number for number in out_after - out_before if number < entries[0]))
    struck = {number for number in (*entries, *restored) if number in story.slot_of}
    edits: Edits = {story.slot_of[number]: Edit(()) for number in struck}
    changed = {each.number for number in entries for each in story.entry(number).rewrites} - struck
    for number in changed:
        edits |= _as_before(story, number, entries)
    same_as = _without(story, struck, story.twins_as_known(entries[0] - 1), changed, edits)
    # A restatement needs a first change, although the merge may have brought nothing that stands.
    edits = edits or {max(story.slots): Edit()}
    misled = sorted(n for n in {*same_as, *story.same_as} if same_as.get(n) != story.same_as.get(n))
    twins = tuple(Twin(number, same_as.get(number)) for number in misled)
    return Plan(edits, closing, reason, twins=twins, takes_back=(*restored, *entries), restores=restores)


def _as_before(story: Story, number: int, merge: range) -> Edits:
    """What was corrected or moved since the merge stays so."""
    before, after = (_as_known(story, number, known_at) for known_at in (merge[0] - 1, merge[-1]))
    stands = story.versions(number)[-1]
    slot = before.slot if stands.slot == after.slot else stands.slot
    is_untouched = [step.command for step in stands.steps] == [step.command for step in after.steps]
    return {slot: Edit(before.steps, dice_of=before) if is_untouched else Edit()}


def _will_stand(story: Story, number: int, edit: Edit) -> bool:
    return bool(story.versions(number)[-1].steps if edit.steps is None else edit.steps)


def _as_known(story: Story, number: int, known_at: int) -> Version:
    return [version for version in story.versions(number) if version.entry <= known_at][-1]


def _without(
    story: Story, struck: set[int], before: dict[int, int], changed: set[int], edits: Edits
) -> dict[int, int]:
    """The twins that are left. A thing that has an origin outside the merge goes on counting, once."""
    slots = {slot_number(slot): slot for slot in edits}
    things: dict[int, list[int]] = {}
    for twin in sorted(story.same_as):
        holder = holder_of(story.same_as, twin)
        things.setdefault(holder, [holder]).append(twin)
    same_as = {twin: holder for twin, holder in before.items() if twin not in struck}
    for holder, origins in things.items():
        left = [number for number in origins if number not in struck]
        back = [
            number
            for number in left
            if number in changed and _will_stand(story, number, edits[slots[number]])
        ]
        since = [number for number in left if number not in changed and number not in before]
        wanted = [number for number in since if not was_withdrawn(story, number)]
        if holder in since:  # A later merge has made it the holder.
            edits |= {slots[number]: Edit(()) for number in back}
            back = [holder]
        elif wanted and not back and story.versions(holder)[-1].steps:
            worded = [version for version in story.versions(wanted[0]) if version.steps][-1]
            edits[story.slot_of[wanted[0]]] = Edit(worded.steps, dice_of=worded)
            back = wanted[:1]
        elif not back:
            continue
        same_as |= {number: back[0] for number in left if same_as.get(number) not in back}
        for number in back:
            same_as.pop(number, None)
    return same_as
