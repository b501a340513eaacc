"""Every open question, the reader's own first. Those of one warband are answered in one send."""

from collections.abc import Sequence
from itertools import groupby

from flask import Blueprint
from flask.typing import ResponseReturnValue
from werkzeug import Response

from exports.sheet.wording import skills_due
from keelbook import Sheet
from keelbook.web.context import club, own_warband, sheets
from keelbook.web.forms import Command, form_inputs, held_by, posted, submit
from keelbook.web.forms.between_games import between_games_page, recorded
from keelbook.web.forms.questions import Asked, answer, asked, faces_rolled, is_answered
from keelbook.web.slip.unusable_inputs import refused_as_unusable, unusable_dice
from projections.record.log import Roll

page = Blueprint("owed", __name__)


@page.route("/owed", methods=["GET", "POST"])
def owed() -> ResponseReturnValue:
    return (_record() if posted() else None) or _shown()


def _record() -> ResponseReturnValue | None:
    kind, _dash, which = form_inputs().get("form", "").partition("-")
    if kind == "answers":
        return _record_all(which)
    return None if refused_as_unusable(unusable_dice([answer(which)])) else recorded(None, {})


def _shown() -> ResponseReturnValue:
    own = own_warband()
    questions = sorted(club().owed(), key=lambda each: each.warband_id != own)
    groups = [asked(group) for _warband, group in groupby(questions, lambda each: each.warband_id)]
    return between_games_page(
        "owed.html",
        None,
        questions=[],
        groups=[(group, _sharing_a_form(group)) for group in groups],
        untrained=_untrained(own),
    )


def _untrained(own: str | None) -> list[tuple[Sheet, list[str]]]:
    """The men who lack starting skills, by warband. They hold nothing up."""
    found = [
        (sheet, [f"{man.name}: {skills_due(man)}" for man in sheet.officers if man.skills_due])
        for sheet in sorted(sheets(), key=lambda each: each.id != own)
    ]
    return [(sheet, men) for sheet, men in found if men]


def _sharing_a_form(group: Sequence[Asked]) -> list[Asked]:
    """A question keeps its own form if it is the only one, or if that form has come back."""
    shared = [each for each in group if each.may_wait and held_by(f"answer-{each.owed.id}") is None]
    came_back = held_by(f"answers-{group[0].owed.warband_id}") is not None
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
