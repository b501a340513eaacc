"""What the players meant: the commands that survive, kept apart from the product's own account."""

from copy import copy

from projections.replay.story import Version
from tests.simulation.order import Order


class Model:
    def __init__(self):
        self.commands = {}
        """By entry. An answer's question is (entry, subject, need), since ids differ between campaigns."""
        self.order = Order()
        self.kept = set()
        self.first_names = {}
        """An officer's first name by each later one. It still means him if the rename is taken back."""
        self.replaced = {}
        """For each entry that an undo can still take back, the commands and the spots that it displaced."""
        self.set_aside = {}
        """For a late entry: those that were judged with it, and the commands voided for their sake."""
        self.covered = {}
        """For a confirmation, the tally of its battle when it was given."""
        self.decided = {}
        """What each entry did after the accepted moves that changed it, newest first. It keeps its battle."""
        self.decided_before = {}
        """For each entry that an undo can take back, the same of the entries that it changed."""
        self.today = None
        """The world after the last accepted move."""

    def copy(self):
        """No command is ever changed in place, so the two can share them."""
        twin = copy(self)
        vars(twin).update({key: copy(value) for key, value in vars(self).items()})
        vars(twin.order).update({key: copy(value) for key, value in vars(self.order).items()})
        return twin

    def write(self, entry, changes, left=()):
        self.replaced[entry] = {each: self.commands.get(each, []) for each in changes}, dict(left)
        self.decided_before[entry] = {each: self.decided.get(each, ()) for each in (*changes, *left)}
        self.commands |= changes
        for command in (command for commands in changes.values() for command in commands):
            if command["do"] == "rename":
                self.first_names[command["name"]] = self.by_first_names(command["officer"])

    def undo(self, entry):
        commands, spots = self.replaced.pop(entry)
        self.commands |= commands
        self.order.spot_of |= spots
        self.decided |= {
            each: (*old[:1], *self.decided.get(each, ()))
            for each, old in self.decided_before.pop(entry).items()
        }
        together, voided = self.set_aside.get(entry, ((), {}))
        if not any(self.commands[each] for each in together):
            self.commands |= {each: old for each, old in voided.items() if not self.commands[each]}

    def accept(self, lines):
        for line in lines:
            earlier = self.decided.get(line.entry, ())
            if line.played.steps and not (earlier and earlier[0].events is line.played.events):
                version = Version(line.entry, line.played.steps, line.played.events, (line.entry, 0))
                self.decided[line.entry] = version, *earlier
            self.today = line.world

    def by_first_names(self, value):
        if isinstance(value, dict):
            return {key: part if key == "name" else self.by_first_names(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.by_first_names(part) for part in value]
        return self.first_names.get(value, value)

    def standing(self):
        return [entry for entry in self.order.entries() if self.commands[entry]]

    def script(self):
        """The surviving entries and their commands in story order, as if nobody had made a mistake."""
        rulings = {}
        for entry in self.standing():
            (command,) = self.commands[entry]
            if command["do"] == "ruling":  # One made later, "since" an earlier entry, overrules it.
                if entry >= rulings.get(command["id"], (0,))[0]:
                    rulings[command["id"]] = entry, command["reading"]
                command = command | {"reading": rulings[command["id"]][1]}
            if command["do"] == "dispute":
                command = command | {"entry": 1}
            yield entry, ({"override": "kept"} if entry in self.kept else {}) | self.by_first_names(command)

    def asks(self, question, subject, need):
        """Whether an open question about `subject` is the one meant."""
        _entry, meant, needed = question
        # Under the other injury order, the same two dice are asked for the other way round.
        fits = need == needed or {need, needed} == {"surgeon", "dodger"}
        return fits and self.by_first_names(subject) == self.by_first_names(meant)


def with_rolls(command, receipt):
    """The command with the program's rolls written in as if thrown at the table."""
    dice = {}
    for die in receipt.dice if command.get("roll") else ():
        if not die.carried:
            dice.setdefault(die.purpose.value, []).append(die.face)
    return {key: value for key, value in command.items() if key != "roll"} | ({"dice": dice} if dice else {})
