"""Noticing a capture or an injury that was typed after an entry which it would have changed.

Both happen in the battle, so they come before whatever the officer's ability did in its aftermath.
"""

from collections.abc import Sequence

from attrs import evolve, frozen

from commands.engine.draft import Draft
from commands.engine.orders import Restating, read_order
from commands.engine.receipts import Receipt
from commands.past.restating import Restatement, outcome
from ledger.errors import KeelbookError, check_recorded
from ledger.events import Event
from ledger.model.officer import InjuryResolved, OfficerCaptured
from ledger.places import Slot, slot_number
from ledger.text.language import _
from ledger.text.phrases import Phrase
from projections.narration import Narrator
from projections.record.citations import rules_applied
from projections.replay.history import History
from projections.replay.story import Story


@frozen
class BetterOrder:
    entry: int
    as_of: int
    """The entry after which it belongs."""
    why: str
    keeps: bool
    """Whether a later entry then needs a waiver."""
    blocks: bool


def with_better_order(told: Receipt, draft: Draft, events: Sequence[Event]) -> Receipt:
    first = _first_reliance(draft.story, events)
    if not (better := first and _tried(draft.history(), told.entry, first)):
        return told
    fix = _move(better.entry, better.as_of)
    lines = [
        better.why,
        _("The referee can put that right by moving this entry."),
    ]
    if better.blocks:
        lines.append(_("Some later entries will have to be amended or voided with it."))
    return evolve(told, lines=(*told.lines, *lines), fix=fix | ({"keep_all": True} if better.keeps else {}))


def better_order_for(history: History, entry: int) -> BetterOrder | None:
    """For a stored entry, as it stands today."""
    check_recorded(entry, history.story.head)
    events = [event for version in history.story.versions(entry)[-1:] for event in version.events]
    first = _first_reliance(history.story, events)
    return _tried(history, entry, first) if first else None


def _tried(history: History, entry: int, first: Slot) -> BetterOrder | None:
    """The entry is tried in the earlier place, so the move that is offered is known to work."""
    story = history.story
    as_of = slot_number(max(slot for slot in story.slots if slot < first))
    trial = Restatement(story)
    try:
        order = read_order(_move(entry, as_of))
        assert isinstance(order.command, Restating)
        plan = order.command.plan(history, order)
        assert plan
        trial.add(story.head + 1, plan.edits, keep_all=plan.reason)
        restated = trial.run()
    except KeelbookError:
        return None
    stands = story.slots[first][-1]
    if first not in restated.rewritten or outcome(restated.rewritten[first].events) == outcome(stands.events):
        return None
    why = _(
        "Had this been typed first, entry {n} would have come out otherwise: {what}",
        n=slot_number(first),
        what=" ".join(Narrator(restated.world.name).tell(restated.rewritten[first].events)),
    )
    return BetterOrder(entry, as_of, why, bool(restated.kept), bool(restated.blocks))


def _move(entry: int, as_of: int) -> dict[str, object]:
    return {"do": "move", "entry": entry, "as_of": as_of, "reason": Phrase.HAPPENED_FIRST.code}


def _first_reliance(story: Story, events: Sequence[Event]) -> Slot | None:
    """The first entry of the aftermath in which the ability of an officer who falls here was at work."""
    for event in events:
        if type(event.fact) not in (OfficerCaptured, InjuryResolved) or not event.stamp.battle:
            continue
        officer = story.world.officer(event.originator_id)
        if not officer.ability:
            continue
        warband, began = story.world.warband(officer.warband), story.world.battle(event.stamp.battle).place[0]
        own = {warband.id, *warband.officers} - {officer.id}
        for slot in story.order.between(began, event.stamp.slot)[1:]:
            earlier = story.slots[slot][-1].events
            if officer.ability in rules_applied(
                each
                for each in earlier
                if each.stamp.battle == event.stamp.battle and each.originator_id in own
            ):
                return slot
    return None
