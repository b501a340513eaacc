"""Playing the commands of one slot on a world. Importing any rule, as this does, registers them all."""

from collections.abc import Sequence

from attrs import Factory, frozen

from commands.engine.limits import check_changes
from commands.engine.orders import Order, read_order
from commands.engine.permissions import Player, check_reach
from commands.engine.run import Lookup, Run, SlotContext
from commands.engine.unused_fields import leave_common_fields_unused
from commands.rules.aftermath.experience import announce_late_advances
from commands.rules.warband.gold import settle_waiting_shares
from commands.rules.warband.succession import fill_vacancies
from ledger.entries import Step
from ledger.events import Event
from ledger.model.questions import Question
from ledger.places import Slot

AFTER_EVERY_COMMAND = (settle_waiting_shares, fill_vacancies, announce_late_advances)
"""Rules that nobody invokes: each looks at what the command left behind.

Their events are stored in this order, and an old entry must come out as it was stored.
So a new rule goes last.
"""


@frozen
class Played:
    steps: tuple[Step, ...]
    """With the ids that their names turned out to mean, and the ids that they minted."""
    events: tuple[Event, ...]
    broken: dict[tuple[int, str], str] = Factory(dict)
    """What each waiver spared a person from being told, by step and rule."""
    answered: tuple[Question, ...] = ()
    """The open questions that the commands took up."""
    lookups: Sequence[Lookup] = ()


def play(
    context: SlotContext,
    slot: Slot,
    steps: Sequence[Step],
    orders: Sequence[Order] | None = None,
    player: Player | None = None,
) -> Played:
    """Decides each step and evolves the context's world. `orders` are the steps, if they are read already."""
    orders = orders or [read_order(step.command) for step in steps]
    played, events, answered = [], [], []
    broken: dict[tuple[int, str], str] = {}
    for index, (step, given) in enumerate(zip(steps, orders, strict=True)):
        order = given.checked(context.world.campaign)
        reserved = {purpose for later in orders[index + 1 :] for purpose in later.command.purposes}
        run = Run(context, (slot, index), step, order.common, reserved)
        if player:
            check_reach(player, order, run)
        order.command.carry_out(run)
        _answer_with_own_dice(run)
        answered += run.resumed
        for rule in AFTER_EVERY_COMMAND:
            rule(run)
        leave_common_fields_unused(run, order.command.field_keys)
        run.finish(order.command.purposes)
        if index == len(steps) - 1:
            for subject, die in context.dice.unclaimed(steps):
                run.emit(subject if run.world.get(subject) else run.subject, die)
        played.append(
            Step(
                step.command,
                step.version,
                run.step.day,
                run.names.bound,
                run.names.minted,
                run.step.keeps_day,
                step.seen,
            )
        )
        for name, message in run.broken.items():
            broken[index, name] = message
        events += run.events
        check_changes(len(events))
    return Played(tuple(played), tuple(events), broken, tuple(answered), context.lookups or ())


def _answer_with_own_dice(run: Run) -> None:
    """Loot that is put before other loot takes over the Treasurer's share, and his dice stay with it."""
    for warband, question in list(run.precedent.threw_for(run.world, run.stamp.battle)):
        if question.die and run.dice.has(question.die, question.subject):
            run.resume(question, warband)
