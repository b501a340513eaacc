"""Which commands are late, and the slot of each."""

from collections.abc import Iterator, Sequence
from datetime import date

from attrs import Factory, define, evolve

from commands.engine.dice_source import SlotDice
from commands.engine.draft import Draft
from commands.engine.names import Mint
from commands.engine.orders import Order
from commands.engine.play import play
from commands.engine.run import SlotContext
from commands.past.placing import Placing
from commands.past.second_halves import halved_battle, last_before
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import InvalidInput, KeelbookError
from ledger.model.battle import BattleBegan
from ledger.model.questions import Question
from ledger.places import Slot, is_in_order
from projections.replay.lateness import played_earlier
from projections.replay.story import Story, Version
from projections.replay.world import World


@define
class ScriptsGames:
    """What a script's earlier lines say about the next one."""

    dated: date | None
    """The last day that a line gave, or today. Ending a turn forgets it."""
    late: dict[str, tuple[str, date]] = Factory(dict)
    """By a warband's id: the name and day of its last battle in the script, if that is a late one."""

    def note(self, order: Order, versions: Sequence[Version], *, is_late: bool) -> None:
        self.dated = order.common.date or self.dated
        if order.command.do == "turn":
            self.dated, self.late = None, {}
        for event in versions[-1].events if order.command.do == "battle" else ():
            for side in event.fact.sides if type(event.fact) is BattleBegan else ():
                self.late.pop(side.warband, None)
                if is_late:
                    self.late[side.warband] = order.written()["name"], event.stamp.day

    def day_of(self, battle: Order, last_lines: date) -> date | None:
        """The day by which it is placed. One that the line before only took from an old battle is none."""
        if battle.past.as_of is not None:
            return None
        return battle.common.date or (last_lines if last_lines == self.dated else None)

    def with_its_battle(self, order: Order, warbands: Sequence[str], story: Story) -> Order:
        """A command that names no battle follows its warband's late one, unless its own day is too late."""
        game = self.late.get(warbands[0]) if len(warbands) == 1 else None
        if not game or order.common.battle or order.past.as_of is not None or not order.command.may_be_late:
            return order
        name, played = game
        day = order.common.date or played
        if day != played and not (day > played and played_earlier(story, day, warbands)):
            return order
        return evolve(order, common=evolve(order.common, battle=name))


def late_slot(draft: Draft, order: Order, world: World) -> Slot | None:
    """Where the command stands, unless that is the end. `world` is the campaign where the last one stands.

    The aftermath of a late battle follows it, and so does the answer to a late entry's question.
    """
    as_of, story = order.past.as_of, draft.story
    if as_of is None and (halved := halved_battle(order, world, story.world)):
        placing = Placing(draft.history())
        last = last_before(placing, halved, order)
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
