"""What a person is told of a command: what it did, or for a restatement what it changes and blocks."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from commands.engine.edits import Plan
from commands.engine.play import Played
from commands.engine.restating import Restated
from ledger.entries import Step
from ledger.errors import Refused
from ledger.events import Event, RuleWaived, Slot, slot_number
from ledger.model.warband import GoldMoved, LuckMoved, QuestionRaised
from ledger.text.language import _
from projections.narration import Narrator
from projections.record.log import Roll, particulars, rolls
from projections.replay.story import Story
from projections.replay.world import World
from projections.warband.differences import Change, changes
from projections.warband.owed import Owed, describe
from projections.warband.reasons import Namer
from projections.warband.sheet import WhatIf, sheet_of


@frozen
class ChangedEntry:
    entry: int
    before: tuple[str, ...]
    after: tuple[str, ...]


@frozen
class BlockedEntry:
    entry: int
    reason: str
    keepable: bool
    lines: tuple[str, ...]


@frozen
class Preview:
    changed: tuple[ChangedEntry, ...]
    blocked: tuple[BlockedEntry, ...]
    changes: tuple[Change, ...]
    """Each figure that moves on today's sheets."""
    sheets: tuple[WhatIf, ...]
    """The sheets that move, as they are and as they would be."""
    warnings: tuple[str, ...] = ()
    """What is allowed but looks like a slip."""

    @property
    def retold(self) -> tuple[ChangedEntry, ...]:
        return tuple(each for each in self.changed if each.before != each.after)

    @property
    def reads_the_same(self) -> str:
        """One sentence for the entries that change only in what is not told, such as who took part."""
        same = ", ".join(f"#{each.entry}" for each in self.changed if each.before == each.after)
        return same and _("Worked out again, with the same wording: {entries}.", entries=same)


@frozen
class Receipt:
    entry: int
    do: str
    lines: tuple[str, ...]
    dice: tuple[Roll, ...] = ()
    owed: tuple[Owed, ...] = ()
    irregular: bool = False
    repeated: bool = False
    """The key was seen before: nothing was recorded, and this is the first entry."""
    preview: Preview | None = None


class Blocked(Refused):
    """Later entries would no longer stand. `preview` has them, with all else that would change."""

    def __init__(self, preview: Preview) -> None:
        blocked = "".join(f"\n  #{entry.entry}  {entry.reason}" for entry in preview.blocked)
        super().__init__(
            _("Later entries would no longer stand. Also amend, void or keep each of them:") + blocked
        )
        self.preview = preview


def receipt(entry: int, do: str, events: Sequence[Event], world: World, *, totals: bool) -> Receipt:
    """With `totals`, `world` is the campaign right after the events, and running totals are told."""
    narrator = Narrator(world.name, _balances_before(events, world) if totals else None)
    raised = [(e.fact.question, e.originator_id) for e in events if type(e.fact) is QuestionRaised]
    return Receipt(
        entry=entry,
        do=do,
        lines=tuple(narrator.tell(events)),
        dice=rolls(events, narrator),
        owed=tuple(
            describe(question, warband, world.name)
            for question, warband in raised
            if world.get(warband) and question.id in world.warband(warband).owed
        ),
        irregular=any(type(event.fact) is RuleWaived for event in events),
    )


def _balances_before(events: Sequence[Event], world: World) -> dict[tuple[str, str], int]:
    balances: dict[tuple[str, str], int] = {}
    for event in events:
        if isinstance(event.fact, GoldMoved | LuckMoved):
            of = "gold" if type(event.fact) is GoldMoved else "luck"
            after = balances.get((event.originator_id, of), getattr(world.warband(event.originator_id), of))
            balances[event.originator_id, of] = after - event.fact.change
    return balances


def preview(story: Story, restated: Restated, plan: Plan) -> Preview:
    old, new = story.world, restated.world
    before, after = Narrator(_either(old, new)), Narrator(_either(new, old))

    def as_it_stands(slot: Slot) -> tuple[str, ...]:
        return tuple(before.tell(story.slots[slot][-1].events))

    def changed(slot: Slot, played: Played) -> ChangedEntry:
        stood = story.slots[slot][-1]
        was, becomes = particulars((stood.steps, stood.events), (played.steps, played.events))
        return ChangedEntry(
            slot_number(slot), (*as_it_stands(slot), *was), (*after.tell(played.events), *becomes)
        )

    pairs = [
        WhatIf(name, *(sheet_of(world, warband) if world.get(warband) else None for world in (old, new)))
        for warband, name in (old.campaign.warbands | new.campaign.warbands).items()
    ]
    moved = {
        index: found for index, pair in enumerate(pairs) if (found := changes(pair.as_is, pair.as_restated))
    }
    return Preview(
        changed=tuple(changed(*each) for each in restated.rewritten.items() if each[0] in story.slots),
        blocked=tuple(
            BlockedEntry(slot_number(block.slot), block.reason, block.keepable, as_it_stands(block.slot))
            for block in restated.blocks
        ),
        changes=tuple(change for found in moved.values() for change in found),
        sheets=tuple(pairs[index] for index in moved),
        warnings=() if plan.undoes else tuple(_changes_of_kind(story, plan)),
    )


def _changes_of_kind(story: Story, plan: Plan) -> Iterator[str]:
    """A command of another kind most often means a mistyped entry number."""
    for slot, edit in plan.edits.items():
        if not edit.steps or slot not in story.slots:
            continue
        old, new = _kinds(story.slots[slot][-1].steps), _kinds(edit.steps)
        if old and set(old).isdisjoint(new):
            yield _(
                "Check the entry number: this replaces '{old}' in entry {n} with another kind of command, "
                "'{new}'. If that is a slip, 'undo' takes a saved correction back.",
                n=slot_number(slot),
                old=", ".join(old),
                new=", ".join(new),
            )


def _kinds(steps: Sequence[Step]) -> list[str]:
    return list(dict.fromkeys(step.command["do"] for step in steps))


def _either(first: World, second: World) -> Namer:
    return lambda stream: (first if first.get(stream) else second).name(stream)
