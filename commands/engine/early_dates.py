"""Noticing an entry that is dated before a battle, yet would be judged after it."""

from collections.abc import Sequence
from datetime import date

from attrs import evolve

from commands.engine.orders import Order
from commands.engine.receipts import Receipt
from ledger.errors import Refused
from ledger.events import Event
from ledger.model.officer import Officer
from ledger.model.warband import Warband
from ledger.text.language import _
from ledger.text.spelling import quoted
from projections.replay.lateness import place_for
from projections.replay.story import Story


def with_advice(told: Receipt, story: Story, order: Order, events: Sequence[Event], today: date) -> Receipt:
    """`events` are those of the entry that has just been added to the end of the story."""
    if not events or not order.command.may_be_late or order.past.as_of is not None:
        return told
    day, world, overtaken = events[0].stamp.day, story.world, set()
    for stream in {event.originator_id for event in events}:
        subject = world.get(stream)
        warband = world.get(subject.warband) if type(subject) is Officer else subject
        if type(warband) is Warband and warband.last_fought and warband.last_fought > day:
            overtaken.add(warband.id)
    if not overtaken or not (place := place_for(story, day, today, overtaken)):
        return told
    warning = _(
        "It is dated {day}, before the battle {battle}, but it was judged after that battle. "
        "If it was played first, it can be moved there.",
        day=day,
        battle=quoted(place.battle),
    )
    return evolve(told, lines=(*told.lines, warning), belongs=place)


def with_hint(refusal: Refused, story: Story, order: Order, today: date) -> Refused:
    """A command from an earlier day may be refused only for what has happened since."""
    day = order.common.date
    if day and order.command.may_be_late and (place := place_for(story, day, today)):
        refusal.message += " " + _(
            "To have it judged as things stood on {day}, give it as_of {as_of}.",
            day=day,
            as_of=f'"{place.as_of}"',
        )
    return refusal
