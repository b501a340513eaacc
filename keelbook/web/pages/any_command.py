"""A plain form for every command of the registry, for what the hand-made screens leave out."""

from collections.abc import Sequence

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from keelbook import InvalidInput, Roll
from keelbook.typed import Field, command_fields, command_summaries
from keelbook.web.context import sheets
from keelbook.web.forms import Command, posted, refuse, screen, text
from keelbook.web.late_entries import record

page = Blueprint("any_command", __name__)
SET_BY_THE_SERVER = ("by", "key", "override")
ASKED_BY_THE_REVIEW = ("also", "keep_all", "who")
"""These have no box. The review offers its own controls for them, once they can count."""


@page.route("/do/<do>", methods=["GET", "POST"])
def plain_form(do: str) -> ResponseReturnValue:
    if do not in (summaries := command_summaries()):
        abort(404)
    fields = [field for field in command_fields(do).values() if field.key not in SET_BY_THE_SERVER]
    if posted():
        try:
            command = _command(do, fields)
            about = [sheet.id for sheet in sheets() if sheet.warband == command.get("warband")]
            if done := record(
                lambda: [_command(do, fields)],
                warbands=about or None,
                then=url_for("front.campaign"),
                faces=_faces,
            ):
                return done
        except InvalidInput as error:
            refuse(error)
    shown = [field for field in fields if field.key not in ASKED_BY_THE_REVIEW]
    return screen("any_command.html", do=do, summary=summaries[do], fields=shown, sheets=sheets())


def _faces(rolled: Sequence[Roll]) -> dict[str, str]:
    thrown = [text("dice"), *(f"{die.purpose.value}={die.face}" for die in rolled)]
    return {"dice": "; ".join(filter(None, thrown)), "roll": ""}


def _command(do: str, fields: list[Field]) -> Command:
    command: Command = {"do": do}
    for field in fields:
        sent = request.form.getlist(field.key)
        lines = [
            line for each in sent for line in (each.splitlines() if field.many else [each]) if line.strip()
        ]
        if lines:
            command[field.key] = field.read(lines)
    return command
