"""A player's own open questions, or everybody's. Those of one warband are answered in one send."""

from collections.abc import Sequence

from attrs import frozen
from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from keelbook import OfficerLine, Sheet
from keelbook.web.context import own_warband, sheets
from keelbook.web.forms import Command, form_inputs, held_by, posted, screen, submit
from keelbook.web.forms.between_games import recorded
from keelbook.web.forms.questions import Asked, answer, asked, faces_rolled, is_answered
from keelbook.web.slip.unusable_inputs import refused_as_unusable, unusable_dice
from keelbook.web.to_do import Task, advances
from projections.record.log import Roll

page = Blueprint("owed", __name__)


@frozen
class Debts:
    sheet: Sheet
    questions: list[Asked]
    shared: list[Asked]
    """Those of them that go in one form."""
    advances: list[Task]
    """Each is taken on its officer's own page."""
    untrained: list[OfficerLine]
    """The men who lack starting skills. They hold nothing up."""


@page.route("/owed", methods=["GET", "POST"])
def owed() -> ResponseReturnValue:
    return (_record() if posted() else None) or _shown()


def _record() -> ResponseReturnValue | None:
    kind, _dash, which = form_inputs().get("form", "").partition("-")
    if kind == "answers":
        return _record_all(which)
    return None if refused_as_unusable(unusable_dice([answer(which)])) else recorded(None, {})


def _shown() -> ResponseReturnValue:
    bands, wanted = sheets(retired=True), request.args.get("warband") or own_warband()
    only = next((each for each in bands if each.id == wanted), None)
    shown = [only] if only else sorted(bands, key=lambda each: each.id != own_warband())
    owing = [each for each in map(_debts, shown) if each.questions or each.advances or each.untrained]
    others = sum(len(each.owed) for each in bands if only and each is not only)
    return screen("owed.html", only=only, owing=owing, others=others)


def _debts(sheet: Sheet) -> Debts:
    questions = asked(each for each in sheet.owed if each.procedure != "advance")
    untrained = [man for man in sheet.officers if man.skills_due]
    return Debts(sheet, questions, _sharing_a_form(sheet, questions), list(advances(sheet)), untrained)


def _sharing_a_form(sheet: Sheet, group: Sequence[Asked]) -> list[Asked]:
    """A question keeps its own form if it is the only one, or if that form has come back."""
    shared = [each for each in group if each.may_wait and held_by(f"answer-{each.owed.id}") is None]
    came_back = held_by(f"answers-{sheet.id}") is not None
    return shared if len(shared) > 1 or came_back else []


def _record_all(warband: str) -> Response | None:
    questions = list(dict.fromkeys(form_inputs().getlist("question")))

    def build() -> list[Command]:
        return [answer(each, f"{each}:") for each in questions if is_answered(f"{each}:")]

    def faces(rolled: Sequence[Roll]) -> dict[str, str]:
        return {
            name: face for each in questions for name, face in faces_rolled(each, rolled, f"{each}:").items()
        }

    return (
        None
        if refused_as_unusable(unusable_dice(build()))
        else submit(build, warbands=[warband], faces=faces)
    )
