"""The model's commands played in order by the rules alone, to learn what each entry is about."""

from datetime import date

from attrs import evolve, frozen

from commands.engine.dice_source import SlotDice
from commands.engine.names import Mint
from commands.engine.orders import read_order
from commands.engine.play import Played, play
from commands.engine.run import SlotContext
from ledger.entries import COMMAND_VERSION, Step
from ledger.errors import KeelbookError
from ledger.model.battle import BattleBegan
from projections.replay.world import World
from tools.generator import Club


@frozen
class Line:
    entry: int
    command: dict
    played: Played
    world: World
    """After it."""

    @property
    def began(self):
        return next((e for e in self.played.events if type(e.fact) is BattleBegan), None)

    @property
    def sides(self):
        return {side.warband for side in self.began.fact.sides} if self.began else set()

    @property
    def battles(self):
        return {event.stamp.battle for event in self.played.events}


class Reading:
    def __init__(self):
        self.start = Club(2, 0).world
        self._lines = []
        self._stood = {}
        """What each entry did when it last stood. In the middle of a batch it may be blocked."""

    def lines(self, model):
        """Only the lines from the first change on are played again."""
        script, same = list(model.script()), 0
        for line, typed in zip(self._lines, script, strict=False):
            if (line.entry, line.command) != typed:
                break
            same += 1
        self._lines = self._lines[:same]
        for entry, command in script[same:]:
            before = self._lines[-1].world if self._lines else self.start
            line, key = line_on(before, entry, command, model), (entry, command["do"], command.get("name"))
            if line.world is not before:
                self._stood[key] = line.played
            self._lines.append(evolve(line, played=self._stood.get(key, line.played)))
        return self._lines

    def kept_battles(self, model):
        """For each entry that has not the battle which it would take if typed there: its own, or None."""
        kept, before, afresh = {}, self.start, model.copy()
        afresh.decided = {}
        for line in self.lines(model):
            if line.battles != line_on(before, line.entry, line.command, afresh).battles:
                kept[line.entry] = next((line.world.name(each) for each in line.battles if each), None)
            before = line.world
        return kept

    def forget_after(self, head):
        """The later numbers were refused, and will be given to other commands."""
        self._stood = {key: played for key, played in self._stood.items() if key[0] <= head}

    def world(self, model, index=None):
        """The campaign at that gap of the order, or today."""
        later = set() if index is None else set(model.order.following(index))
        return next(
            (each.world for each in reversed(self.lines(model)) if each.entry not in later), self.start
        )


def without_effect(entry, command):
    """A confirmation outlives its battle and changes no figure, so any such entry of its day will do."""
    return {"do": "title", "name": f"Entry {entry}"} | {
        key: command[key] for key in command.keys() & {"date"}
    }


def asked_first_by(entry, questions):
    """An answer follows its question if another entry has come to ask it."""
    return sorted(questions, key=lambda question: question.entry != entry)


def line_on(before, entry, command, model, roller=None):
    """A command that the rules refuse does nothing."""
    world, typed = (
        before.fork(),
        without_effect(entry, command) if command["do"] == "confirm" else dict(command),
    )
    try:
        if "question" in command:
            owed = (each for warband in world.warbands() for each in warband.owed.values())
            meant = command["question"]
            fitting = [each for each in owed if model.asks(meant, world.name(each.subject), each.need)]
            typed["question"] = next(iter(asked_first_by(meant[0], fitting))).id
        dice = SlotDice()
        dice.versions = model.decided.get(entry, ())  # The model's commands hold their own dice.
        order, context = read_order(typed), SlotContext(world, entry, Mint(entry), dice, roller, model.today)
        played = play(context, (entry, 0), [Step(order.written(), COMMAND_VERSION, date.min)], [order])
    except (KeelbookError, StopIteration):
        return Line(entry, command, Played((), ()), before)
    return Line(entry, command, played, world)
