"""What the players meant: the commands that survive, kept apart from the product's own account."""

from collections import defaultdict

from tests.support import figures

EITHER_ORDER = ("surgeon", "dodger")


class Model:
    def __init__(self):
        self.commands = {}
        """By entry. An answer's question is (entry, subject, need), since ids differ between campaigns."""
        self.order = []
        self.inserted_after = {}
        self.kept = set()
        self.first_names = {}
        """An officer's first name by each later one. It still means him if the rename is taken back."""
        self.replaced = {}
        """For each entry that an undo can still take back, the commands that it displaced."""

    def write(self, entry, changes, undoable=True):
        if undoable:
            self.replaced[entry] = {each: self.commands.get(each, []) for each in changes}
        self.commands |= changes
        for command in (command for commands in changes.values() for command in commands):
            if command["do"] == "rename":
                self.first_names[command["name"]] = self.by_first_names(command["officer"])

    def by_first_names(self, value):
        if isinstance(value, dict):
            return {key: part if key == "name" else self.by_first_names(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.by_first_names(part) for part in value]
        return self.first_names.get(value, value)

    def open(self, entry, before=None):
        self.order.insert(len(self.order) if before is None else self.order.index(before), entry)

    def insert(self, entry, side, neighbour):
        index = self.order.index(neighbour) + (side == "after")
        while (
            side == "after" and self.order[index:] and self.inserted_after.get(self.order[index]) == neighbour
        ):
            index += 1
        self.order.insert(index, entry)
        self.inserted_after[entry] = neighbour if side == "after" else None

    def standing(self):
        return [entry for entry in self.order if self.commands[entry]]

    def type_into(self, fresh):
        """Enters the surviving commands in story order, as if nobody had made a mistake."""
        numbers, batch, count, rulings = defaultdict(list), [], 0, {}
        for entry in self.order:
            for command in self.commands[entry]:
                if command["do"] == "ruling":  # One made later, "since" an earlier entry, overrules it.
                    if entry >= rulings.get(command["id"], (0,))[0]:
                        rulings[command["id"]] = entry, command
                    command = rulings[command["id"]][1]
                if "question" in command and batch:
                    fresh.apply(batch)
                    batch = []
                waiver = {"override": "kept"} if entry in self.kept else {}
                batch.append(waiver | self.renumbered(self.by_first_names(command), numbers, fresh))
                count += 1
                numbers[entry].append((count, command["do"]))
        fresh.apply(batch)

    def renumbered(self, command, numbers, fresh):
        if "question" in command:
            entry, subject, need = command["question"]
            # Under the other injury order, the same two dice are asked for the other way round.
            needs = EITHER_ORDER if need in EITHER_ORDER else (need,)
            origins = dict(numbers[entry])
            ids = [
                q.id
                for q in fresh.owed()
                if q.entry in origins and self.by_first_names(q.subject) == subject and q.need in needs
            ]
            assert ids, f"Typed right, nothing asks for {command}"
            return command | {"question": ids[0]}
        if command["do"] == "settle":
            return command | {"dispute": next(n for n, do in numbers[command["dispute"]] if do == "dispute")}
        return command | {"entry": 1} if command["do"] == "dispute" else command


def as_meant(move, owed, receipt):
    """The move with the program's rolls written in as if thrown at the table."""
    meant = {key: value for key, value in move.items() if key not in ("roll", "key")}
    dice = {}
    for die in receipt.dice if move.get("roll") else ():
        if not die.carried:
            dice.setdefault(die.purpose.value, []).append(die.face)
    if dice:
        meant["dice"] = dice
    if "question" in move:
        meant["question"] = next((q.entry, q.subject, q.need) for q in owed if q.id == move["question"])
    return meant


def state(campaign):
    """All that two campaigns must agree on, without entry numbers and question ids."""
    found = {}
    for warband in campaign.warbands():
        sheet = found[warband] = figures(campaign.sheet(warband))
        sheet["owed"] = [owed | {"id": None, "entry": None} for owed in sheet["owed"]]
        for figure in ("gold", "luck"):
            statement = campaign.why(warband, figure)
            changes = sheet[f"{figure} changes"] = [line.change for line in statement.lines]
            assert sum(changes) == statement.total == sheet[figure]
        captains = [each["name"] for each in sheet["officers"] if each["captain"]]
        assert captains == ([sheet["captain"]] if sheet["captain"] else [])
    return found
