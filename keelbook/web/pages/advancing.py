"""An officer's advance: the die, then the choice that it leaves."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, LogEntry, OfficerLine, Sheet
from keelbook.web.context import club
from keelbook.web.forms import Command, dice
from keelbook.web.forms.between_games import (
    advance_obstacle,
    between_games_page,
    officer_named,
    recorded,
    warband_command,
)
from keelbook.web.forms.questions import asked
from ledger.model.dice import Purpose
from ledger.text.language import _
from ledger.text.spelling import quoted

page = Blueprint("advancing", __name__)


@page.route("/o/<officer>/advance", methods=["GET", "POST"])
def advance(officer: str) -> ResponseReturnValue:
    sheet, man = _find(officer)

    def roll(sheet: Sheet) -> Command:
        return warband_command("advance", sheet, officer=officer_named(sheet, man.id)) | dice(
            advance="advance"
        )

    questions = asked(each for each in sheet.owed if (each.subject_id, each.procedure) == (man.id, "advance"))
    return recorded(sheet, {"advance": roll}) or between_games_page(
        "advancing.html",
        sheet,
        officer=man,
        questions=questions,
        last=_last_advance(man),
        obstacle=advance_obstacle(sheet, man.id),
    )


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
