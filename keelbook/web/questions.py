"""An open question as a form, and that form as an `answer` command."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

from keelbook import KeelbookError, NotAllowed, Owed, Roll
from keelbook.questions import labelled_options, left_to_the_player
from keelbook.typed import command_fields
from keelbook.web.context import club, player, runs
from keelbook.web.forms import Command, dice, filled, number, text, ticked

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
    if not (owed.battle and player()):
        return False
    # Opponents share some questions of a battle. An empty answer finds out which.
    try:
        club().apply([{"do": "answer", "question": owed.id}], dry_run=True, player=player())
    except KeelbookError as error:
        return not isinstance(error, NotAllowed)
    return True


def answer(question: str) -> Command:
    owed = next((each for each in club().owed() if each.id == question), None)
    return {"do": "answer", "question": question} | (_given(owed) if owed else {})


def faces_rolled(question: str | None, rolled: Sequence[Roll]) -> dict[str, str]:
    """The question's own dice, for the inputs that asked the program to roll."""
    owed = next((each for each in club().owed() if each.id == question), None)
    if not owed:
        return {}
    rows = [row for n in range(1, owed.dice_due + 1) if text(row := f"die.{n}") == "roll"]
    faces = [str(die.face) for die in rolled if die.purpose.value == owed.need.replace("_", "-")]
    return dict(zip(rows, faces, strict=False))


def _given(owed: Owed) -> Command:
    kind = control(owed)
    if kind == "dice":
        rows = [f"die.{n}" for n in range(1, owed.dice_due + 1)]
        thrown = dice(**{owed.need: rows})
        if thrown.get("roll"):
            thrown |= filled(later=[*thrown.get("later", ()), *left_to_the_player(owed)])
        return thrown | filled(skill=text("named"), remember=ticked("remember"))
    if kind == "order":
        return filled(**{owed.need: list(filter(None, (text(f"place.{n}") for n in range(1, PLACES + 1))))})
    value = number("answer") if kind == "number" else text("named") or text("answer")
    # Whoever asked the program for a candidate wants all of his dice from it.
    goes_on = owed.procedure == "candidate" and owed.program_rolled and value is not None
    return filled(**{owed.need: value}, remember=ticked("remember"), roll=goes_on)
