"""Correcting an entry. Nothing is edited: the correction is a new entry that restates the history."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Annotated, Any

from attrs import frozen

from commands.engine.edits import Edit, Plan
from commands.engine.fields import Positive, Reads, Reason, ask, list_of
from commands.engine.names import label_of
from commands.engine.parties import Parties, Referee
from commands.engine.registry import Command, Order, command, kind_of_command, read_order
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, Refused, check_recorded
from ledger.events import Slot, slot_number
from ledger.model.vocabulary import Term
from ledger.streams import BATTLE
from ledger.text.language import N_, _
from projections.replay.story import Story


def _read_replacement(raw: Any) -> dict[str, Any]:
    if kind_of_command(raw).plan is not Command.plan and (raw.get("since") or "id" not in raw):
        raise InvalidInput(_("A correction cannot hold another correction, or a backdated ruling."))
    return read_order(raw).written()


Replacement = Annotated[dict[str, Any], Reads(_read_replacement)]
Replacements = Annotated[tuple[dict[str, Any], ...], list_of(Replacement)]


class Insertion(Term):
    BEFORE = "before", N_("before")
    AFTER = "after", N_("after")


@frozen(kw_only=True)
class Also:
    entry: Positive = ask(N_("The later entry."))
    with_: Replacements | None = ask(N_("The commands that replace it; [] voids it."), None)
    keep: bool = ask(N_("Keep it although it now breaks a rule."), False)


Alsos = Annotated[tuple[Also, ...], list_of(Also, longest=10_000)]
ALSO = N_("What to do with later entries that are blocked: each has entry, and with or keep.")


@command(
    "correct",
    N_("Amend or void an entry, or insert commands beside it, however far back."),
    {
        "entry": 11,
        "with": [{"do": "loot", "warband": "Чёрная лилия", "gold": 35}],
        "reason": "misread the dice",
    },
)
class Correct(Command):
    entry: Positive = ask(N_("The entry to correct."))
    with_: Replacements = ask(N_("The commands that replace it; [] voids it."))
    reason: Reason = ask(N_("Why."))
    insert: Insertion | None = ask(
        N_("Leave the entry as it is, and put the commands before or after it."), None
    )
    also: Alsos = ask(ALSO, ())

    def parties(self) -> Parties:
        return Referee()

    def plan(self, story: Story, order: Order) -> Plan:
        slot = slot_of(story, self.entry)
        new, old = steps_for(story, slot, self.with_), story.slots[slot][-1].steps
        if not new and (self.insert or not old):
            raise Refused(_("That would change nothing in entry {n}.", n=self.entry))
        steps = {None: new, Insertion.BEFORE: new + old, Insertion.AFTER: old + new}[self.insert]
        target = Edit(steps, keep=order.common.override, target=True)
        return Plan({slot: target} | later_edits(story, slot, self.also, self.reason))


def slot_of(story: Story, number: int) -> Slot:
    check_recorded(number, story.head)
    if number not in story.slot_of:
        original = slot_number(story.entry(number).rewrites[0].slot)
        raise Refused(
            _(
                "Entry {n} is a correction. Name the original again: entry {original}.",
                n=number,
                original=original,
            )
        )
    return story.slot_of[number]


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
    battles = {}
    for step in (step for step in old if "battle" not in kind_of_command(step.command).field_keys):
        battle = story.world.get(step.names.get(label_of(BATTLE, step.command.get("battle", "")), ""))
        if battle and battle.place[:2] not in redone:
            battles[step.command["do"]] = {"battle": battle.name}

    def completed(written: dict[str, Any]) -> dict[str, Any]:
        kept = day | battles.get(written["do"], {})
        return written | {key: value for key, value in kept.items() if key not in written}

    return tuple(Step(completed(written), COMMAND_VERSION, day_of(story, slot)) for written in commands)


def later_edits(story: Story, start: Slot, also: Sequence[Also], reason: str) -> dict[Slot, Edit]:
    edits: dict[Slot, Edit] = {}
    redone = {start, *(slot_of(story, each.entry) for each in also if not each.keep)}
    for each in also:
        slot = slot_of(story, each.entry)
        if slot <= start or slot in edits:
            raise InvalidInput(
                _("Entry {n} must come after the corrected one, and be named once.", n=each.entry)
            )
        if each.keep == (each.with_ is not None):
            raise InvalidInput(_("Either replace entry {n} (with) or keep it (keep).", n=each.entry))
        edits[slot] = (
            Edit(keep=reason) if each.with_ is None else Edit(steps_for(story, slot, each.with_, redone))
        )
    return edits
