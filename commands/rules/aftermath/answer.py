"""Answering what is owed."""

import re
from typing import Any

from attrs import Attribute, Factory, fields

from commands.engine.common_fields import check_dice
from commands.engine.fields import QuestionName, ask, converter, read_as, unknown_field
from commands.engine.parties import Asked, Parties
from commands.engine.registry import Command, command
from commands.engine.run import PROCEDURES, Run
from ledger.errors import InvalidInput, Refused
from ledger.model.dice import Purpose
from ledger.model.questions import Question
from ledger.text.language import N_, _
from ledger.text.spelling import did_you_mean, fold, quoted

_THE_OTHER = {"surgeon": "dodger", "dodger": "surgeon"}


def answer_fields(*procedures: str) -> "dict[str, Attribute[Any]]":
    """What an answer may give to these procedures, or to any."""
    return {
        attribute.name: attribute
        for name in procedures or PROCEDURES
        for attribute in fields(PROCEDURES[name])  # type: ignore[arg-type]
        if "about" in attribute.metadata
    }


def read_answer(given: dict[str, Any]) -> dict[str, Any]:
    known = answer_fields()
    for key in given:
        if key not in known:
            raise unknown_field(key, known)
    kinds: dict[str, Any] = {key: known[key].type for key in given}
    return {
        key: converter.unstructure(read_as(kinds[key], value, key), kinds[key])
        for key, value in given.items()
    }


@command(
    "answer",
    N_("Give a roll or a choice that is owed."),
    {"question": "7-surgeon-o1.1", "dice": {"surgeon": 5}},
    dice=tuple(Purpose),
)
class Answer(Command):
    question: QuestionName = ask(N_("The question's id, as 'owed' lists it."))
    given: dict[str, Any] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        self.given.update(read_answer(self.given))

    def parties(self) -> Parties:
        return Asked(self.question)

    def carry_out(self, run: Run) -> None:
        warband, question = self._find(run)
        # An advance that is now earned in another battle does not take its answer there.
        strayed = question.id != fold(self.question) and PROCEDURES[question.procedure].interchangeable
        run.about(question.subject, warband, None if strayed else question.battle)
        given = dict(self.given)
        named = given.pop("officer", None) if question.need != "officer" else None
        if named and run.names.officer(named, [warband]).id != question.subject:
            raise InvalidInput(_("That question is about {name}.", name=run.world.name(question.subject)))
        # One command can leave several questions about one man, and one answer may settle them all.
        others = [
            q
            for q in run.questions(warband, question.subject)
            if q.entry == question.entry and q.procedure != question.procedure
        ]
        names = [each.procedure for each in (question, *others)]
        check_dice(run.common, tuple(purpose for name in names for purpose in PROCEDURES[name].purposes))
        for key in given.keys() - answer_fields(*names):
            raise unknown_field(key, answer_fields(*names))
        for each in (question, *others):
            own = {key: value for key, value in given.items() if key in answer_fields(each.procedure)}
            if each is question or own or run.common.dice.keys() & PROCEDURES[each.procedure].purposes:
                continue_with(run, each, warband, own)

    def _find(self, run: Run) -> tuple[str, Question]:
        owed = {
            key: (band.id, question) for band in run.world.warbands() for key, question in band.owed.items()
        }
        wanted, before = fold(self.question), run.precedent
        if before.step and fold(before.step.command.get("question", "")) == wanted:
            meant = before.answered if before.answered in owed else wanted
            if found := owed.get(meant or wanted) or before.question(run.world):
                return found
        if wanted not in owed and run.names.today:
            # Restated under the other injury order, the same two dice are asked for the other way round.
            wanted = re.sub("surgeon|dodger", lambda die: _THE_OTHER[die[0]], wanted)
        if found := owed.get(wanted):
            return found
        raise Refused(
            _("No question {id} is open.", id=quoted(self.question)) + did_you_mean(self.question, owed),
            plain=_("That question is no longer open."),
        )


def continue_with(run: Run, question: Question, warband: str, given: dict[str, Any]) -> None:
    """Resumes a question with the command's dice. It may repeat a die on the record, but never change one."""
    for purpose, faces in run.dice.typed.items():
        held = [die.face for die in question.dice if die.purpose is purpose]
        if purpose is question.die:
            if len(faces) > len(held) and faces[: len(held)] == held:
                del faces[: len(held)]
        elif faces[: len(held)] == held[: len(faces)]:
            del faces[: len(held)]
        else:
            raise Refused(
                _(
                    "The {die} is already on the record as {faces}. To change it, correct that entry.",
                    die=purpose.label,
                    faces=", ".join(map(str, held)),
                )
            )
    run.resume(question, warband, given)
