"""Undo: the correction that takes an entry back."""

from collections.abc import Sequence

from commands.engine.fields import Entry, Reason, ask
from commands.engine.orders import Order, Restating
from commands.engine.parties import Author, Parties
from commands.engine.registry import command
from commands.past.edits import Edit, Edits, Plan
from commands.rules.refereeing.undoing_merges import plan_to_undo_merge
from ledger.entries import Rewrite, Step, Twin
from ledger.errors import Refused, check_recorded
from ledger.text.language import N_, _
from projections.replay.history import History
from projections.replay.story import Story, Version
from projections.replay.twins import holder_of, origins_of


@command(
    "undo", N_("Take back the last entry. Used again, it takes back the one before."), {"reason": "a typo"}
)
class Undo(Restating):
    entry: Entry | None = ask(N_("The entry to take back, if not the last."), None)
    reason: Reason | None = ask(N_("Why."), None)

    def parties(self) -> Parties:
        return Author()

    def plan(self, history: History, order: Order) -> Plan:
        story = history.story
        number = self.entry or last_standing(story)
        check_recorded(number, story.head)
        if story.entry(number).is_merge:
            return plan_to_undo_merge(story, number, self.reason or "undo")
        number = holder_of(story.same_as, number)
        if number not in story.slot_of:
            edits = before_restating(story, number)
        elif story.versions(number)[-1].steps:
            edits = _set_aside_for(story, number) | {
                story.slot_of[each]: Edit(()) for each in origins_of(story.same_as, number)
            }
        else:
            edits = {}
        if not edits:
            raise Refused(_("That would change nothing in entry {n}.", n=number))
        record = story.entry(number)
        before = story.twins_as_known(number - 1) if record.twins else {}
        twins = tuple(Twin(each.entry, before.get(each.entry)) for each in record.twins)
        return Plan(edits, number, self.reason or "undo", twins=twins, restores=record.takes_back)


def last_standing(story: Story) -> int:
    """The last entry that is neither an undo nor taken back by one."""
    undone: set[int] = set()
    for number in range(story.head, 0, -1):
        if number in undone:
            continue
        if (record := story.entry(number)).undoes is None:
            return number
        undone |= {record.undoes, *record.takes_back}
    raise Refused(_("There is nothing to undo."))


def before_restating(story: Story, number: int) -> Edits:
    """Puts back what a correction or a move replaced, dice included."""
    rewrites = story.entry(number).rewrites
    edits: Edits = {}
    for rewrite in [each for each in rewrites if _was_asked_for(story, each, number)] or rewrites[:1]:
        stands, previous = story.versions(rewrite.number)[-1], _previous(story, rewrite, number)
        moved = previous is not None and previous.slot != rewrite.slot
        amended = _commands(stands.steps) != _commands(rewrite.steps)
        if stands.slot != rewrite.slot if moved else amended:
            message = _(
                "Entry {n} was changed again in entry {later}. Undo that first, or correct it.",
                n=rewrite.number,
                later=stands.entry,
            )
            raise Refused(message)
        slot = previous.slot if previous and moved else stands.slot
        edits[slot] = Edit() if amended else Edit(previous.steps if previous else (), dice_of=previous)
    return edits


def _set_aside_for(story: Story, number: int) -> Edits:
    """The later entries that were amended or kept for a late entry's sake, as they were before it.

    Late entries that were judged together share them, so they come back when the last of those is undone.
    """
    together = story.judged_with(number)
    if any(each.steps for other in together if other != number for each in story.versions(other)[-1:]):
        return {}
    edits: Edits = {}
    for rewrite in story.entry(together[-1]).rewrites:
        stands, previous = story.versions(rewrite.number)[-1], _previous(story, rewrite, together[-1])
        untouched = (
            _but_waivers(stands.steps) == _but_waivers(rewrite.steps) and rewrite.number not in together
        )
        if previous and untouched and _commands(previous.steps) != _commands(rewrite.steps):
            edits[stands.slot] = Edit(previous.steps, dice_of=previous)
    return edits


def _previous(story: Story, rewrite: Rewrite, number: int) -> Version | None:
    return next((each for each in reversed(story.versions(rewrite.number)) if each.entry < number), None)


def _was_asked_for(story: Story, rewrite: Rewrite, number: int) -> bool:
    """If not, it only came out differently, and will come out as before by itself."""
    previous = _previous(story, rewrite, number)
    if previous is None or previous.slot != rewrite.slot:
        return True
    return _commands(previous.steps) != _commands(rewrite.steps)


def _but_waivers(steps: Sequence[Step]) -> list[object]:
    return [step.command | {"override": None} for step in steps]


def _commands(steps: Sequence[Step]) -> list[object]:
    return [(step.command, step.version) for step in steps]
