"""Undo: the correction that takes an entry back."""

from collections.abc import Sequence

from attrs import evolve

from commands.engine.edits import Edit, Plan
from commands.engine.fields import Positive, Reason, ask
from commands.engine.parties import Author, Parties, Referee
from commands.engine.registry import Command, Order, command
from commands.rules.refereeing.corrections import ALSO, Alsos, later_edits
from ledger.entries import Step
from ledger.errors import Refused, check_recorded
from ledger.events import Slot, slot_number
from ledger.text.language import N_, _
from projections.replay.story import Story


@command(
    "undo", N_("Take back the last entry. Used again, it takes back the one before."), {"reason": "a typo"}
)
class Undo(Command):
    entry: Positive | None = ask(N_("The entry to take back, if not the last."), None)
    reason: Reason | None = ask(N_("Why."), None)
    also: Alsos = ask(ALSO, ())

    def parties(self) -> Parties:
        return Referee() if self.also else Author()

    def plan(self, story: Story, order: Order) -> Plan:
        number = self.entry or last_standing(story)
        check_recorded(number, story.head)
        if story.entry(number).restates:
            edits = before_restating(story, number)
        elif story.slots[number, 0][-1].steps:
            edits = {(number, 0): Edit(())}
        else:
            raise Refused(_("That would change nothing in entry {n}.", n=number))
        for slot, edit in later_edits(story, min(edits), self.also, self.reason or "undo").items():
            # To keep an entry that the undo puts back is to keep it as put back.
            edits[slot] = evolve(edits[slot], keep=edit.keep) if edit.keep and slot in edits else edit
        return Plan(edits, undoes=number)


def last_standing(story: Story) -> int:
    """The last entry that is neither an undo nor taken back by one."""
    undone: set[int] = set()
    for number in range(story.head, 0, -1):
        if number in undone:
            continue
        if (target := story.entry(number).undoes) is None:
            return number
        undone.add(target)
    raise Refused(_("There is nothing to undo."))


def before_restating(story: Story, number: int) -> dict[Slot, Edit]:
    """Puts back what a correction or ruling replaced, dice included."""
    edits: dict[Slot, Edit] = {}
    for rewrite in story.entry(number).rewrites:
        versions = story.slots[rewrite.slot]
        previous = next((version for version in reversed(versions) if version.entry < number), None)
        if edits and previous and _commands(previous.steps) == _commands(rewrite.steps):
            continue  # It only came out differently, and will come out as before by itself.
        if _commands(versions[-1].steps) != _commands(rewrite.steps):
            message = _(
                "Entry {n} was changed again in entry {later}. Undo that first, or correct it.",
                n=slot_number(rewrite.slot),
                later=versions[-1].entry,
            )
            raise Refused(message)
        edits[rewrite.slot] = Edit(previous.steps if previous else (), dice_of=previous)
    return edits


def _commands(steps: Sequence[Step]) -> list[object]:
    return [(step.command, step.version) for step in steps]
