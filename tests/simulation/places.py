"""Where the manual says that an entry goes, worked out on the model. None stands for the end."""

from itertools import takewhile

from ledger.model.warband import QuestionClosed, QuestionRaised
from tests.simulation.reading import line_on

NEVER_LATE = {"correct", "undo", "move", "ruling", "turn", "title", "dispute", "settle", "confirm"}
NEVER_LATE |= {"request", "decline"}
SLIP = ("side", "luck", "surrender", "capture", "injury", "loot", "xp", "pay", "sailors", "prize")
"""The order of a battle's aftermath when it is entered whole."""


def rank(command):
    do = command["do"]
    if do == "answer":
        do = "loot" if "treasurer" in str(command["question"]) else "injury"
    do = "injury" if do == "scar" else do
    way = next((n for n, way in enumerate(("gain", "spend", "lose")) if do == "luck" and way in command), 0)
    return (*SLIP, do).index(do), way


class Places:
    def __init__(self, model, reading):
        self.model, self.order, self.reading = model, model.order, reading
        self.lines = reading.lines(model)

    def points(self):
        """Every POINT but the numbers, by kind."""
        names = [line.began.fact.name for line in self.lines if line.began]
        turns = range(1, 2 + sum(line.command["do"] == "turn" for line in self.lines))
        days = [line.command.get("date") for line in self.lines]
        found = {
            "turn": [f"turn:{turn}" for turn in turns],
            "before": [f"before:{name}" for name in names],
            "battle": [f"battle:{name}" for name in names],
            "day": sorted(set(days)) if all(days) else [],
        }
        return {kind: points for kind, points in found.items() if points}

    def at(self, point, *, in_turn=True):
        """A battle's aftermath does not wait its turn behind a later battle that was given the same point."""
        if isinstance(point, int):
            return self.order.after_number(point)
        kind, _colon, name = point.partition(":")
        if kind == "turn":
            closing = [line for line in self.lines if line.command["do"] == "turn"][int(name) - 1 :]
        elif kind == "before":
            return self.order.before(self.battle(name).entry)
        elif kind == "battle":
            battle = self.battle(name)
            closing = [
                line
                for line in self.later(battle)
                if line.command["do"] == "turn" or line.sides & battle.sides
            ]
        else:
            closing = [line for line in self.lines if line.played.events and line.command["date"] > point]
        if not closing:
            return None
        return self.order.in_turn(closing[0].entry, point) if in_turn else self.order.before(closing[0].entry)

    def of(self, command, as_of, world):
        """The aftermath of a late battle follows it, and an answer follows the late entry that asked.

        `world` is the campaign in which the command looks for its question.
        """
        if command["do"] in NEVER_LATE:
            return None
        if as_of is None and command["do"] in (*SLIP, "scar") and (battle := self._halved(command)):
            index = self.on_the_slip(battle, command)
            return index if self.order.following(index) else None
        asked = None if as_of is None else self.at(as_of, in_turn="battle" not in command)
        followed = max(map(self.order.after, self._followed(command, world)), default=None)
        if followed is None or (
            as_of is not None and (asked is None or self.order.typed_between(followed, asked))
        ):
            return asked
        return followed if self.order.following(followed) else None

    def on_the_slip(self, battle, command):
        """Where a second half's command goes: after the result, before a later line or the turn's end.

        It also follows those of its kind that its own half gave, and an injury that left a question.
        """
        key = battle.began.originator_id
        end = next(line for line in (battle, *self.later(battle)) if line.world.battle(key).ended)
        until_the_next = takewhile(lambda line: not line.sides & battle.sides, self.later(end))
        own = [line for line in until_the_next if key in line.battles or line.command["do"] == "turn"]
        half = max((line.entry for line in own if line.command["do"] == "side"), default=self.order.head)

        def is_followed(line):
            asks = any(type(event.fact) is QuestionRaised for event in line.played.events)
            same_kind = rank(line.command)[0] == rank(command)[0]
            return same_kind and (line.entry > half or (asks and command["do"] == "injury"))

        start = max((n + 1 for n, line in enumerate(own) if is_followed(line)), default=0)
        earlier = takewhile(lambda line: rank(line.command) <= rank(command), own[start:])
        return self.order.after([end, *own[:start], *earlier][-1].entry)

    def ended_battles(self):
        today = self.lines[-1].world
        return [line for line in self.lines if line.began and today.battle(line.began.originator_id).ended]

    def _halved(self, command):
        name = command.get("battle")
        commands = (command, *(line.command for line in self.lines))
        return any(each["do"] == "side" and each["battle"] == name for each in commands) and self.battle(name)

    def with_aftermath(self, entry):
        """What a move takes along."""
        first = self.line(entry)
        moved, asked = [], set()
        for line in (first, *self.later(first)):
            facts = [event.fact for event in line.played.events]
            closed = {fact.id for fact in facts if type(fact) is QuestionClosed}
            follows = first.began and first.began.originator_id in line.battles
            answers = line.command["do"] == "answer" and closed & asked
            if line is first or ((follows or answers) and line.command["do"] not in NEVER_LATE):
                moved.append(line.entry)
                asked |= {fact.question.id for fact in facts if type(fact) is QuestionRaised}
        return moved

    def late_battles(self):
        return [line for line in self.lines if line.began and self.order.is_late(line.entry)]

    def last_of(self, battle):
        until_the_next = takewhile(lambda line: not line.sides & battle.sides, self.later(battle))
        own = [line.entry for line in until_the_next if battle.began.originator_id in line.battles]
        return [battle.entry, *filter(self.order.is_late, own)][-1]

    def line(self, entry):
        return next(line for line in self.lines if line.entry == entry)

    def battle(self, name):
        return next(line for line in self.lines if line.began and line.began.fact.name == name)

    def later(self, line):
        return self.lines[[each.entry for each in self.lines].index(line.entry) + 1 :]

    def _followed(self, command, world):
        trial = line_on(
            world, self.order.head + 1, command | {"override": "trial"}, self.model, lambda sides: 1
        )
        answered = [question for question in trial.played.answered if self.order.is_late(question.entry)]
        for question in answered:
            later = self.order.following(self.order.after(question.entry))
            yield [question.entry, *takewhile(self._is_late_answer, later)][-1]
        for battle in self.late_battles():
            if command.get("battle") == battle.began.fact.name or any(
                question.battle == battle.began.originator_id for question in answered
            ):
                yield self.last_of(battle)

    def _is_late_answer(self, entry):
        return self.order.is_late(entry) and all(
            each["do"] == "answer" for each in self.model.commands[entry]
        )
