"""An open question as a form, and that form as an `answer` command."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

from commands.slip.writing import LATER, topic_fields
from keelbook import Owed
from keelbook.questions import labelled_options, left_to_the_player
from keelbook.typed import command_fields
from keelbook.web.context import club, player, runs
from keelbook.web.forms import Command, dice, filled, number, read_from, text, ticked
from keelbook.web.forms.submission import form_inputs
from keelbook.web.slip.reading import sent_along, values_sent
from projections.battle.aftermath import InjuryDice, injury_dice
from projections.battle.injury_table import worst_face
from projections.battle.slips import TOPICS
from projections.record.log import Roll

OPTIONAL_DICE = ("surgeon", "dodger")
FOLLOWING_DICE = (*OPTIONAL_DICE, "further")


def injury_given(prefix: str, die: str) -> Command:
    """The fields of a command, from the inputs that begin so. Empty if all of it waits."""
    first, *rest = TOPICS["injury"]
    values = {line.key: values_sent(line, prefix + line.key) for line in rest}
    values[first.key] = values_sent(first, prefix + die) or (LATER,)
    values |= {key: sent for key in first.along if (sent := sent_along(prefix + key))}
    return topic_fields(first.key, values)


Control = Literal["none", "dice", "order", "number", "skill", "chips"]
PLACES = 6


@frozen
class Asked:
    owed: Owed
    control: Control
    options: list[tuple[str, str]]
    may_answer: bool

    @property
    def places(self) -> int:
        return min(PLACES, len(self.options))

    @property
    def may_wait(self) -> bool:
        """It can share a form with others, since its inputs can be left untouched."""
        return self.may_answer and self.control not in ("none", "order")

    def injury_dice(self) -> InjuryDice:
        """A rehearsal of the worst throw shows which dice can follow the injury die."""
        book = club().book().figures
        worst = {"do": "answer", "question": self.owed.id, "dice": {"injury": worst_face(book)}}
        able = set()
        for die in OPTIONAL_DICE:
            others = [each for each in OPTIONAL_DICE if each != die]
            for receipt in club().rehearse([worst | {"decline": others}]).receipts:
                able |= {each.need for each in receipt.owed if each.subject_id == self.owed.subject_id}
        return injury_dice(book, "surgeon" if "surgeon" in able else None, dodger="dodger" in able)


def asked(questions: Iterable[Owed]) -> list[Asked]:
    return [Asked(owed, control(owed), labelled_options(owed), _may_answer(owed)) for owed in questions]


def control(owed: Owed) -> Control:
    if owed.waits:
        return "none"
    if owed.sides:
        return "dice"
    field = command_fields("answer")[owed.need]
    if field.many:
        return "order"
    return "number" if field.is_number else "skill" if owed.need == "skill" else "chips"


def _may_answer(owed: Owed) -> bool:
    if runs(owed.warband_id):
        return True
    reader = player()  # Opponents share some questions of a battle.
    return bool(owed.battle and reader and club().allows({"do": "answer", "question": owed.id}, reader))


def answer(question: str, prefix: str = "") -> Command:
    """From the inputs that begin with `prefix`."""
    owed = next((each for each in club().owed() if each.id == question), None)
    command = {"do": "answer", "question": question}
    if not owed:
        return command
    own = {"dice": "die.", "order": "place.", "skill": "named"}.get(control(owed), "answer")
    named = {"skill": "named"} if control(owed) == "dice" and text(f"{prefix}named") else {}
    inputs = read_from(prefix, _=own, **{owed.need: own} | named)
    return command | inputs | given(owed, prefix)


def is_answered(prefix: str) -> bool:
    """Whether any input that begins so was touched. "Remember this" is ticked from the start."""
    names = (name for name in form_inputs() if name.startswith(prefix) and name != f"{prefix}remember")
    return any(text(name) not in (None, "later") for name in names)


def faces_rolled(question: str | None, rolled: Sequence[Roll], prefix: str = "") -> dict[str, str]:
    """The question's own dice, for the inputs that asked the program to roll."""
    owed = next((each for each in club().owed() if each.id == question), None)
    if not owed:
        return {}
    inputs = {owed.need: [f"{prefix}die.{n}" for n in range(1, owed.dice_due + 1)]}
    if owed.need == "injury":
        inputs |= {die: [prefix + die] for die in FOLLOWING_DICE}
    own = [die for die in rolled if not prefix or die.subject in (owed.subject, owed.warband)]
    found: dict[str, str] = {}
    for purpose, names in inputs.items():
        faces = [str(die.face) for die in own if die.purpose.value == purpose.replace("_", "-")]
        found |= zip((name for name in names if text(name) == "roll"), faces, strict=False)
    return found


def given(owed: Owed, prefix: str) -> Command:
    kind, remember = control(owed), ticked(f"{prefix}remember")
    if kind == "dice":
        if owed.need == "injury":
            thrown = injury_given(prefix, "die.1")
        else:
            thrown = dice(**{owed.need: [f"{prefix}die.{n}" for n in range(1, owed.dice_due + 1)]})
            if named := text(f"{prefix}named"):
                thrown |= filled(skill=named, remember=remember)
        if thrown.get("roll"):
            unasked = [die for die in left_to_the_player(owed) if not text(prefix + die)]
            thrown |= filled(later=[*thrown.get("later", ()), *unasked])
        return thrown
    if kind == "order":
        places = (text(f"{prefix}place.{n}") for n in range(1, PLACES + 1))
        return filled(**{owed.need: list(filter(None, places))})
    value = (
        number(f"{prefix}answer") if kind == "number" else text(f"{prefix}named") or text(f"{prefix}answer")
    )
    # Whoever asked the program for a candidate wants all of his dice from it.
    goes_on = owed.procedure == "candidate" and owed.program_rolled and value is not None
    return filled(**{owed.need: value}, remember=remember, roll=goes_on)
