"""Late entries: which commands are late, and judging several of them together."""

from collections.abc import Iterator
from datetime import date

from attrs import evolve

from commands.engine.dice_source import SlotDice
from commands.engine.draft import Draft
from commands.engine.halves import halved_battle, last_before
from commands.engine.names import Mint
from commands.engine.orders import Order
from commands.engine.placing import Placing
from commands.engine.play import play
from commands.engine.run import SlotContext
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, KeelbookError
from ledger.model.questions import Question
from ledger.places import Slot, is_in_order
from projections.replay.story import Story
from projections.replay.world import World


def late_slot(draft: Draft, order: Order, world: World) -> Slot | None:
    """Where the command stands, unless that is the end. `world` is the campaign where the last one stands.

    The aftermath of a late battle follows it, and so does the answer to a late entry's question.
    """
    as_of, story = order.past.as_of, draft.story
    if as_of is None and (halved := halved_battle(order, world, story.world)):
        placing = Placing(draft.history())
        last = last_before(placing, halved, order.command.do)
        return placing.after(last) if placing.following(last) or world is not story.world else None
    if not order.command.may_be_late or (as_of is None and not story.has_late_entries):
        return None
    battle, answered = order.written().get("battle"), _late_questions_answered(story, order, world)
    if as_of is None and not battle and not answered:
        return None
    placing = Placing(draft.history())
    asked = None if as_of is None else placing.at(as_of, in_turn=not battle)
    if not (followed := max(_followed(placing, battle, answered), default=None)):
        return asked
    if as_of is not None and (asked is None or asked[0] > followed[0]):
        return asked
    return placing.after(followed) if placing.following(followed) else None


def _followed(placing: Placing, battle: str | None, answered: list[Question]) -> Iterator[Slot]:
    for question in answered:
        yield placing.last_answer(placing.story.slot_of[question.entry])
    for name in filter(None, (battle, *(question.battle for question in answered))):
        try:
            last = placing.last_of_battle(name)
        except InvalidInput:  # The command itself will say that there is no such battle.
            continue
        if last:
            yield last


def _late_questions_answered(story: Story, order: Order, world: World) -> list[Question]:
    """`injury` and others answer a question without naming it, so the command is tried on a copy."""
    late = {
        key: question
        for each in (story.world, world)
        for warband in each.warbands()
        for key, question in warband.owed.items()
        if not is_in_order(story.slot_of[question.entry])
    }
    if not late:
        return []
    if named := late.get(order.written().get("question", "").casefold()):
        return [named]
    number = story.head + 1
    context = SlotContext(world.fork(), number, Mint(number), SlotDice(), roller=lambda sides: 1)
    trial = evolve(order, common=evolve(order.common, override="trial"))
    try:
        played = play(context, (number, 0), [Step({}, COMMAND_VERSION, date.min)], [trial])
    except KeelbookError:
        return []
    return [question for question in played.answered if question.id in late]
