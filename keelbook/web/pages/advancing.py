"""An officer's advance as one form. Each answer is rehearsed, to learn what it makes necessary next."""

import re
from collections.abc import Iterable

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, LogEntry, OfficerLine, Owed, Sheet
from keelbook.web.context import club, player, runs
from keelbook.web.forms import Command, dice, filled, form_inputs, posted, submission, text
from keelbook.web.forms.between_games import (
    between_games_page,
    obstacle,
    officer_named,
    recorded,
    warband_command,
)
from keelbook.web.forms.commands import bare, digest
from keelbook.web.forms.questions import Asked, asked, given, is_answered
from ledger.model.dice import Purpose
from ledger.text.language import _
from ledger.text.spelling import quoted

page = Blueprint("advancing", __name__)
STEP = re.compile(r"step\.\w+\.")
Step = tuple[str, Asked | None]
"""What its inputs' names begin with, and its question. The first die needs none."""


@page.route("/o/<officer>/advance", methods=["GET", "POST"])
def advance(officer: str) -> ResponseReturnValue:
    sheet, man = _find(officer)
    due = sorted(_of_his_advance(sheet.owed, man), key=_is_its_die)
    question = due[0] if due else None
    _command, steps, finished = _walk(sheet, man, question)
    if posted() and _has_strays(steps):
        submission().amend()["action"] = "preview"
    goes_on = text("action") == "preview" and not finished
    builders = {"advance": lambda sheet: _walk(sheet, man, question)[0]}
    if not goes_on and (done := recorded(sheet, builders)):
        return done
    return between_games_page(
        "advancing.html",
        sheet,
        officer=man,
        steps=steps,
        begin_step=_begin_step,
        due=bool(due),
        begun=bool(question and not _is_its_die(question)),
        last=[] if posted() else _last_advance(man),
        obstacle=not due and runs(sheet.id) and obstacle({"do": "advance", "officer": man.id}),
    )


def _of_his_advance(owed: Iterable[Owed], man: OfficerLine) -> list[Owed]:
    return [each for each in owed if (each.subject_id, each.procedure) == (man.id, "advance")]


def _is_its_die(owed: Owed) -> bool:
    return owed.need == Purpose.ADVANCE


def _walk(sheet: Sheet, man: OfficerLine, question: Owed | None) -> tuple[Command, list[Step], bool]:
    """The one command that the answers so far add up to, the steps to show, and whether nothing is left.

    A step's inputs are named after all that went before, so they never answer another question.
    """
    command = warband_command("advance", sheet, officer=officer_named(sheet, man.id))
    if question:
        command = {"do": "answer", "question": question.id}
    steps: list[Step] = []
    while True:
        if question and (steps or not _is_its_die(question)):
            prefix = f"step.{digest(command, len(steps))[:8]}."
            steps.append((prefix, asked([question])[0]))
            more = given(question, prefix) if is_answered(prefix) else {}
        else:
            steps.append(("advance", None))
            more = dice(advance="advance") if posted() else {}
        if not more:
            return command, steps, False
        command = _joined(command, more)
        if command.get("roll"):  # What the program throws is known only once it is recorded.
            return command, steps, False
        tried = club().rehearse([bare(command)], player=player())
        raised = [each for receipt in tried.receipts for each in receipt.owed if each not in sheet.owed]
        if tried.refusal or not (question := next(iter(_of_his_advance(raised, man)), None)):
            return command, steps, True


def _joined(command: Command, more: Command) -> Command:
    thrown = dict(command.get("dice", {}))
    for purpose, faces in more.get("dice", {}).items():
        thrown[purpose] = [*thrown.get(purpose, ()), *faces]
    return command | more | filled(dice=thrown)


def _begin_step(prefix: str) -> str:
    """A step that was not on the form when it was sent, and so is the last, is drawn with its defaults."""
    if not any(name.startswith(prefix) for name in form_inputs()):
        submission().refills[submission().drawing] = None
    return ""


def _has_strays(steps: list[Step]) -> bool:
    """Whether an earlier answer has changed under a later one, which must not be dropped unseen."""
    sent = {found[0] for name in form_inputs() if (found := STEP.match(name))}
    return any(map(is_answered, sent - {prefix for prefix, _asked in steps}))


def _last_advance(man: OfficerLine) -> list[LogEntry]:
    """The entry with its die, and the answers that finished it."""
    found: list[LogEntry] = []
    for entry in club().log(officer=man.id):
        dice_used = (die for die in entry.dice if not (die.carried or die.unused))
        if not entry.void and any(die.purpose is Purpose.ADVANCE for die in dice_used):
            found = [entry]
        elif found and not entry.void and any(_answers(each, found) for each in entry.commands):
            found.append(entry)
    return found


def _answers(command: Command, entries: list[LogEntry]) -> bool:
    """A question's id begins with the entry that raised it."""
    raised_by = command.get("question", "").partition("-")[0]
    return command["do"] == "advance" or raised_by in (str(each.entry) for each in entries)


def _find(officer: str) -> tuple[Sheet, OfficerLine]:
    for sheet in map(club().sheet, club().warbands()):
        for man in sheet.officers:
            if man.id == officer:
                return sheet, man
    raise InvalidInput(_("There is no officer called {name}.", name=quoted(officer)))
