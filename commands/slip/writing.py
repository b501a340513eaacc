"""A filled-in slip as commands, in the order of its lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from ledger.text.spelling import fold
from projections.battle.slip_line import About, Holds, Line, Slip, Subject
from projections.battle.slip_lines import DECLINED, DRAW, LINES
from projections.battle.slips import LINE, TOPICS, subjects
from projections.warband.sheet import Sheet

Fields = dict[str, Any]
ROLL, LATER = "roll", "later"


@frozen
class Written:
    """A command, and where on the slip it comes from."""

    command: Fields
    subject: Subject = ()
    topic: str | None = None
    """None for the battle's own command, and for a dispute."""


def dice_fields(thrown: Mapping[str, Sequence[Any]]) -> Fields:
    """From each purpose's faces and wishes. None means later."""
    faces: dict[str, list[Any]] = {}
    wishes: dict[str, list[str]] = {ROLL: [], DECLINED: [], LATER: []}
    for purpose, choices in thrown.items():
        # Faces first, so that none is lost behind a die that waits.
        for choice in sorted(choices, key=lambda each: each is None or each in wishes):
            if choice is None or choice in wishes:
                wishes[choice or LATER].append(purpose)
                break
            faces.setdefault(purpose, []).append(choice)
    roll = bool(wishes[ROLL])
    fields = {"dice": faces, "roll": roll, "decline": wishes[DECLINED], "later": roll and wishes[LATER]}
    return {key: value for key, value in fields.items() if value}


def topic_fields(topic: str, values: Mapping[str, Sequence[Any]]) -> Fields:
    """From the values by their keys. Empty if all of it is blank, or waits."""
    lines, first = [line for line in TOPICS[topic] if values.get(line.key)], LINE[topic]
    thrown = dice_fields({line.key: values[line.key] for line in lines if line.is_die})
    told = {
        line.field: -value if line.loss and isinstance(value, int) else value
        for line in lines
        if not line.is_die and ((value := values[line.key][0]) or line.zero)
    }
    # A die that only follows the first is not rolled by itself.
    rolls = thrown.get("roll") and (not first.is_die or ROLL in values.get(topic, ()))
    if not (told or rolls or thrown.keys() & {"dice", "decline"}):
        return {}
    along = {key: values[key][0] for key in first.along if told and key in values}
    return {**first.defaults, **thrown, **told, **along}


class SlipWriter:
    def __init__(self, sides: Sequence[Sheet], battle: str) -> None:
        """`sides` are as they went into the battle of that name."""
        self.sides, self.battle = sides, battle
        men = [(man, side) for side in sides for man in side.officers]
        self.names = {side.id: side.warband for side in sides} | {man.id: man.name for man, _side in men}
        self._serves = {man.id: side.warband for man, side in men}
        self._namesakes = Counter(fold(man.name) for man, _side in men if man.serving)

    def whole(self, slip: Slip, **fields: Any) -> list[Written]:
        """`fields` are those of the battle that are no lines of the slip, such as its date."""
        start = {"do": "battle", "name": self.battle, "warbands": [side.warband for side in self.sides]}
        return [Written(start | fields | self._course(slip)), *self.aftermath(slip)]

    def result(self, slip: Slip) -> list[Written]:
        """For a battle that was left open, whose setting and line-up are recorded."""
        told = {
            key: v for key, v in self._course(slip).items() if key in ("out", "winner", "draw", "rescued")
        }
        return [Written({"do": "result", "battle": self.battle} | told), *self.aftermath(slip)]

    def side(self, slip: Slip) -> Written:
        return Written({"do": "side", "battle": self.battle} | self._course(slip))

    def aftermath(self, slip: Slip) -> Iterator[Written]:
        for first in (LINE[topic] for topic in TOPICS if not LINE[topic].counts_once):
            keys = [*(line.key for line in TOPICS[first.key]), *first.along]
            for subject in subjects(first.about, self.sides):
                values = {key: slip[*subject, key] for key in keys if (*subject, key) in slip}
                for fields in self._fields(first, values) if values else ():
                    command = {"do": first.command} | self._about(first, subject) | fields
                    yield Written(command | {"battle": self.battle}, subject, first.key)

    def _fields(self, first: Line, values: Mapping[str, Sequence[Any]]) -> Iterator[Fields]:
        if first.holds is Holds.SURRENDER:
            for each in values[first.key]:
                fields: Fields = {"warband": self.names[each.by], "to": self.names[each.to]}
                yield fields | ({"compensated": True} if each.compensated else {})
        elif first.holds is Holds.WARBAND:
            yield from ({first.field: self.names.get(side, side)} for side in values[first.key])
        elif fields := topic_fields(first.key, values):
            yield fields

    def _about(self, line: Line, subject: Subject) -> Fields:
        match line.about:
            case About.SIDE:
                return {"warband": self.names[subject[0]]}
            case About.OFFICER:
                return {"officer": self.names[subject[0]], "warband": self._serves[subject[0]]}
            case About.PAYMENT:
                return {"warband": self.names[subject[0]], "to": self.names[subject[1]]}
            case About.SHIP:
                return {"from": self.names[subject[0]], "ship": subject[1]}
        return {}

    def _course(self, slip: Slip) -> Fields:
        """The lines that the battle's own command records."""
        fields: Fields = {}
        for line in (each for each in LINES if each.counts_once):
            for subject in subjects(line.about, self.sides):
                if not (values := slip.get((*subject, line.key))):
                    continue
                if line.holds is Holds.PART:
                    fields.setdefault(values[0], []).append(self._called(subject[0]))
                elif line.holds is Holds.STAKE:
                    fields[values[1]] = self._called(values[0])
                elif line.holds is Holds.RESULT:
                    fields["winner"] = [self.names[each] for each in values if each in self.names]
                    fields["draw"] = DRAW in values
                else:
                    fields[line.field] = values[0]
        return {key: value for key, value in fields.items() if value}

    def _called(self, officer: str) -> str:
        """His name, or his id if another side has a namesake."""
        return self.names[officer] if self._namesakes[fold(self.names[officer])] == 1 else officer
